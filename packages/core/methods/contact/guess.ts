import { resident, scratching } from "../../../kernels/arena.ts";
import { convolve } from "../../../kernels/convolve.ts";
import { combine } from "../../../kernels/dense.ts";
import { gaussianTaps } from "../../image/blur.ts";
import { clamp } from "../../numeric/statistics.ts";
import type { Group } from "./groups.ts";

/**
 * Where the fit starts, and what it leans to where the data cannot decide. The numbers were tuned on simulated traces.
 * For a patch narrower than its blur, small and hot looks the same as large and cool. Such a patch is taken to be the
 * smaller and hotter the wider and fainter it looks, as both come with age.
 */
export function guessBlurAndGain(
  { edgeWidth, thickness, peak }: Group,
  yardstick: number,
): { blur: number; gain: number } {
  const thin = Math.min(Math.exp((1.29 - thickness) / 0.58), 1);
  const dotLike = Math.min(Math.exp((1.39 - thickness) / 0.145), 1);
  const hidden = Math.min(0.92 * dotLike * ((edgeWidth / 2) * Math.max((50 * yardstick) / peak, 0.15)) ** 0.55, 2);
  return { blur: edgeWidth * (0.7 + 0.86 * thin + 0.15 * hidden), gain: 0.93 + hidden };
}

const DEBLURRING = { rounds: 3, step: 1.37 };
/** Weakly pressed parts must start inside the outline: a fit shrinks more readily than it grows. */
const START = { height: 0.4, unsharp: 0.24, slope: 12, lowest: -4.6, highest: 11 };

/** The first outline, as a level that is positive inside: the data deblurred by a few steps of projected descent. */
export const guessLevel = scratching((data: Float32Array, width: number, blur: number, gain: number): Float32Array => {
  const [taps, wideTaps] = [resident(gaussianTaps(blur)), resident(gaussianTaps(2 * blur))];
  const [seen, heat, blurred, step] = [data, data, data, data].map(resident);
  for (let round = 0; round < DEBLURRING.rounds; round++) {
    convolve(heat, blurred, width, taps, taps);
    combine(blurred, 1, seen, -1, blurred);
    convolve(blurred, step, width, taps, taps);
    for (let at = 0; at < heat.length; at++) heat[at] = Math.max(heat[at] + DEBLURRING.step * step[at], 0);
  }
  convolve(heat, blurred, width, wideTaps, wideTaps);
  combine(heat, (1 + START.unsharp) / gain, heat, -START.unsharp / gain, blurred);
  const level = new Float32Array(heat.length);
  for (let at = 0; at < level.length; at++)
    level[at] = clamp(START.slope * (heat[at] - START.height), START.lowest, START.highest);
  return level;
});
