import { withScratch } from "../../kernels/arena.ts";
import { rangeOf } from "../../kernels/levels.ts";
import { fillMissing } from "../image/fill.ts";
import type { Image } from "../image/image.ts";
import type { CoreSettings } from "../settings.ts";
import { isLargerThanSpot, showsSurface } from "./is-trace.ts";
import { standingSide, surveySurface, viewTrace } from "./level.ts";
import { viewObjects } from "./object-view.ts";
import { searchedArea } from "./searched-area.ts";
import type { Scene, View } from "./view.ts";

/** No view means no target. */
interface Viewing {
  scene: Scene;
  view?: View;
}

/** Undefined where the scene is `auto` and the frame is no trace. */
function viewSurface(filled: Image, { scene, polarity }: CoreSettings): Viewing | undefined {
  return withScratch(() => {
    const survey = surveySurface(filled);
    const side = standingSide(survey.surface, polarity);
    if (scene === "trace") return { scene, view: side && viewTrace(survey, side) };
    // The scene is the same whichever side the user asks for.
    const clearest = standingSide(survey.surface, "auto");
    const view = clearest && showsSurface(survey) && viewTrace(survey, side ?? clearest);
    return view && isLargerThanSpot(view) ? { scene: "trace", view: side && view } : undefined;
  });
}

function viewFilled(filled: Image, settings: CoreSettings): Viewing {
  const { scene, polarity } = settings;
  const trace = scene === "trace" || scene === "auto" ? viewSurface(filled, settings) : undefined;
  if (trace) return trace;
  const view = viewObjects(filled, scene === "trace" ? "auto" : scene, polarity);
  return { scene: view.scene, view };
}

/** Decides what kind of scene a frame shows, and prepares it for a method. */
export function viewFrame(frame: Image, settings: CoreSettings): Viewing {
  const valid = searchedArea(frame, settings.targets);
  const known = valid ? { ...frame, values: frame.values.map((value, i) => (valid[i] ? value : Number.NaN)) } : frame;
  const { min, max } = rangeOf(known.values);
  if (!(max > min)) return { scene: settings.scene === "auto" ? "trace" : settings.scene };
  const { scene, view } = viewFilled(valid ? fillMissing(known) : known, settings);
  return { scene, view: view && { ...view, valid } };
}
