import { resident, scratchFloats } from "../../kernels/arena.ts";
import { convolve } from "../../kernels/convolve.ts";
import { type Derivatives, differentiate, type Operators } from "../../kernels/derivatives.ts";
import { gaussianTaps } from "../image/blur.ts";
import type { Image } from "../image/image.ts";

/** A smoothed image with its derivatives, in the kernels' memory. */
export type Surface = Image & Derivatives & { sigma: number };

/** The image must be in the kernels' memory. Call inside `withScratch`. */
export function fitSurface(
  { width, height, values }: Image,
  sigma: number,
  operators: Operators,
  sideways = 0,
): Surface {
  const smooth = scratchFloats(values.length);
  const taps = resident(gaussianTaps(sigma));
  convolve(values, smooth, width, taps, taps);
  return { width, height, sigma, values: smooth, ...differentiate(smooth, width, operators, sideways) };
}

/** The deviation of a mask's response to white noise of deviation 1, after a Gaussian filter. */
export function noiseGain(mask: number[], sigma: number): number {
  const half = gaussianTaps(sigma);
  const taps = [...half.slice(1).reverse(), ...half];
  const covariance = [0, 1, 2].map((lag) => taps.reduce((sum, tap, i) => sum + tap * (taps[i + lag] ?? 0), 0));
  let variance = 0;
  mask.forEach((one, i) => {
    mask.forEach((other, j) => {
      const [across, down] = [Math.abs((i % 3) - (j % 3)), Math.abs(Math.floor(i / 3) - Math.floor(j / 3))];
      variance += one * other * covariance[across] * covariance[down];
    });
  });
  return Math.sqrt(variance);
}
