import { fillMissing } from "../image/fill.ts";
import type { Image } from "../image/image.ts";
import { extent } from "../numeric/statistics.ts";
import type { CoreSettings } from "../settings.ts";
import { viewObjects } from "./object-view.ts";
import { searchedArea } from "./searched-area.ts";
import type { Scene, View } from "./view.ts";

/** Decides what kind of scene a frame shows and prepares it for a method. No view means no target. */
export function viewFrame(frame: Image, settings: CoreSettings): { scene: Scene; view?: View } {
  const scene = settings.scene === "auto" ? "object" : settings.scene;
  const valid = searchedArea(frame, settings.targets);
  const known = valid ? { ...frame, values: frame.values.map((value, i) => (valid[i] ? value : Number.NaN)) } : frame;
  const { min, max } = extent(known.values);
  if (!(max > min)) return { scene };
  const view = viewObjects(valid ? fillMissing(known) : known, scene === "spot" ? scene : "object", settings.polarity);
  return { scene, view: { ...view, valid } };
}
