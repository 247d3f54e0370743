import { InputError } from "../errors.ts";
import type { Image } from "../image/image.ts";
import { areaOf, findPatches, type Patch } from "../image/patches.ts";
import type { CoreSettings } from "../settings.ts";
import { runStages } from "../stages.ts";
import { groupPatches } from "../targets/group.ts";
import type { ShapeSettings } from "./settings.ts";
import { silhouetteOf } from "./silhouette.ts";

/** The targets of a silhouette or of a thermal frame, largest first. Throws when there is none. */
export function findShapes(frame: Image, settings: CoreSettings & { shapes: ShapeSettings }): Patch[][] {
  const silhouette = silhouetteOf(frame, settings.shapes.silhouettes);
  const groups = silhouette
    ? groupPatches(findPatches(silhouette), frame.width, settings.scene === "auto" ? "trace" : settings.scene)
    : runStages(frame, settings).groups;
  if (groups.length === 0) throw new InputError("no-shape", silhouette ? "it is blank" : "no target was found in it");
  return groups.toSorted((a, b) => areaOf(b) - areaOf(a));
}
