import { resident, withScratch } from "../../kernels/arena.ts";
import { rangeOf } from "../../kernels/levels.ts";
import type { Image } from "../image/image.ts";
import { fitQuadratic, subtractQuadratic } from "./surface.ts";

/** With fewer steps than this, a frame is a drawing and its steps are its outlines. */
const LEAST_STEPS = 3;

/** The height of the steps between neighbours, if all are of one height. Any noise ends the search at once. */
function onlyStep({ width, values }: Image): number | undefined {
  let step = 0;
  for (let at = 1; at < values.length; at++) {
    const across = at % width > 0 ? Math.abs(values[at] - values[at - 1]) : 0;
    const jump = Math.max(across, at >= width ? Math.abs(values[at] - values[at - width]) : 0);
    if (step === 0) step = jump;
    else if (jump > 0 && Math.abs(jump - step) > 0.25 * step) return undefined;
  }
  return step;
}

/** Whether a frame is a smooth surface rounded to whole levels, whose terraces would pass for outlines. */
export function isRoundedRamp(frame: Image): boolean {
  const step = onlyStep(frame);
  if (!step) return false;
  const { min, max } = rangeOf(frame.values);
  if (max - min < (LEAST_STEPS - 0.5) * step) return false;
  return withScratch(() => {
    const rest = { ...frame, values: resident(frame.values) };
    subtractQuadratic(rest, fitQuadratic(frame, { ...frame, values: new Uint8Array(frame.values.length).fill(1) }));
    const { min: lowest, max: highest } = rangeOf(rest.values);
    return Math.max(highest, -lowest) < step;
  });
}
