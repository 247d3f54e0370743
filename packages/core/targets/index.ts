import { blankMask, type Image, type Mask } from "../image/image.ts";
import { areaOf, findPatches, type Patch, paintPatch } from "../image/patches.ts";
import { OPPOSITE } from "../methods/method.ts";
import type { Polarity, Scene } from "../scene/view.ts";
import { groupPatches } from "./group.ts";
import { measureShape, measureValues, type Target } from "./measure.ts";
import { outlineTracer } from "./outline.ts";
import type { TargetSettings } from "./settings.ts";

export interface Targets {
  /** 255 on the targets, 0 elsewhere. */
  mask: Mask;
  targets: Target[];
  /** The pixels of each target. */
  groups: Patch[][];
}

/** Turns a method's mask into measured targets, and keeps those within the user's limits. */
export function collectTargets(
  frame: Image,
  found: Mask,
  { scene, polarity }: { scene: Scene; polarity: Polarity },
  { minArea, maxArea = Infinity, minContrast, pixelSize }: TargetSettings,
): Targets {
  const kept: Targets = { mask: blankMask(frame), targets: [], groups: [] };
  const outlineOf = outlineTracer(found);
  for (const group of groupPatches(findPatches(found), frame.width, scene)) {
    const area = areaOf(group);
    if (area < minArea || area > maxArea) continue;
    const warm = (polarity === "warm") !== (group[0].value === OPPOSITE);
    const values = measureValues(frame, found, group);
    if (Math.abs(values.delta) < minContrast) continue;
    const outline = group.map(outlineOf);
    const shape = measureShape(group, outline, frame.width, pixelSize);
    for (const patch of group) paintPatch(kept.mask, patch, 255);
    kept.targets.push({ polarity: warm ? "warm" : "cold", ...shape, ...values, outline });
    kept.groups.push(group);
  }
  return kept;
}
