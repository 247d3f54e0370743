import { rangeOf } from "../../kernels/levels.ts";
import { fillMissing } from "../image/fill.ts";
import type { Image } from "../image/image.ts";
import type { CoreSettings } from "../settings.ts";
import { viewObjects } from "./object-view.ts";
import { isRoundedRamp } from "./rounding.ts";
import { searchedArea } from "./searched-area.ts";
import { viewSurface } from "./surface-view.ts";
import type { Viewing } from "./view.ts";

function viewFilled(filled: Image, { scene, polarity }: CoreSettings, valid?: Uint8Array): Viewing {
  const found =
    scene === "trace" || scene === "auto"
      ? viewSurface(filled, { scene, polarity })
      : { search: scene, isUntouched: false };
  if (!("search" in found)) return found;
  const { isFeatureless, ...view } = viewObjects(filled, found.search, polarity, valid);
  return found.isUntouched && isFeatureless ? { scene: "trace" } : { scene: view.scene, view };
}

/** Decides what kind of scene a frame shows, and prepares it for a method. */
export function viewFrame(frame: Image, settings: CoreSettings): Viewing {
  const valid = searchedArea(frame, settings.targets);
  const known = valid ? { ...frame, values: frame.values.map((value, i) => (valid[i] ? value : Number.NaN)) } : frame;
  const { min, max } = rangeOf(known.values);
  const filled = max > min && (valid ? fillMissing(known) : known);
  if (!filled || isRoundedRamp(filled)) return { scene: settings.scene === "auto" ? "trace" : settings.scene };
  const { scene, view } = viewFilled(filled, settings, valid);
  return { scene, view: view && { ...view, valid } };
}
