import { blankMask, type Image, type Mask } from "../image/image.ts";
import { findPatches, type Patch, paintPatch } from "../image/patches.ts";
import { OPPOSITE } from "../methods/method.ts";
import type { Polarity, Scene } from "../scene/view.ts";
import { groupPatches } from "./group.ts";
import { measureTarget, type Target } from "./measure.ts";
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
  { minArea, maxArea = Infinity, minContrast }: TargetSettings,
): Targets {
  const kept: Targets = { mask: blankMask(frame), targets: [], groups: [] };
  for (const group of groupPatches(findPatches(found), frame.width, scene)) {
    const warm = (polarity === "warm") !== (group[0].value === OPPOSITE);
    const target = measureTarget(frame, found, group, warm ? "warm" : "cold");
    if (target.area < minArea || target.area > maxArea || Math.abs(target.delta) < minContrast) continue;
    for (const patch of group) paintPatch(kept.mask, patch, 255);
    kept.targets.push(target);
    kept.groups.push(group);
  }
  return kept;
}
