import { withScratch } from "../../kernels/arena.ts";
import type { Image } from "../image/image.ts";
import { slopeNoise } from "./noise.ts";
import { SOBEL } from "./operators.ts";
import { fitSurface, noiseGain } from "./surface.ts";

/** The σ at which the frame is first looked at, and the limits of the choice. */
const [PROBE, LEAST, MOST] = [2.5, 0.8, 8];
/** The best σ for a sharp step that is as high as the noise; it falls with the root of their ratio. */
const AT_UNIT_NOISE = 3.5;
/** By how many deviations of its noise the bend must be falling in the middle of an edge. */
const MARGIN = 4;

/** The frame's clear edges, taken as one step of this height under a Gaussian blur of this σ. */
function typicalEdge(image: Image, noise: number): { height: number; blur: number } | undefined {
  return withScratch(() => {
    const surface = fitSurface(image, PROBE, SOBEL);
    const { slope, bend } = surface;
    const clear = 4 * slopeNoise(surface, SOBEL.x, noise);
    let [count, slopes, cubes, bends] = [0, 0, 0, 0];
    for (let at = 0; at < slope.length; at++) {
      const value = slope[at];
      if (!(value > clear)) continue;
      count++;
      slopes += value * value;
      cubes += value * value * value;
      bends += bend[at] * bend[at];
    }
    if (count === 0) return undefined;
    // Across a step of width w the slope is a Gaussian, for which Σ bend² / Σ slope² = 1 / 2w².
    const signal = Math.max(bends - count * (noise * noiseGain(SOBEL.xx, PROBE)) ** 2, 0.1 * bends);
    const width = Math.sqrt(slopes / (2 * signal));
    const peak = (Math.sqrt(1.5) * cubes) / slopes;
    // Slopes under the cut are left out, which makes a faint edge look wider than it is.
    const widest = PROBE * (1 + (2 * clear) / peak);
    const blur = Math.sqrt(Math.max(width ** 2 - widest ** 2, 0));
    return { height: peak * Math.hypot(blur, PROBE) * Math.sqrt(2 * Math.PI), blur };
  });
}

/** The σ of the Gaussian filter: more for a faint edge, and enough that a soft edge's bend crosses zero only once. */
export function chooseSmoothing(image: Image, noise: number): number {
  if (noise === 0) return LEAST;
  const edge = typicalEdge(image, noise);
  if (!edge) return 2 * PROBE;
  // The third derivatives of the smoothed step, at its middle, and of the smoothed noise.
  const ofEdge = (sigma: number): number => (0.4 * edge.height) / Math.hypot(edge.blur, sigma) ** 3;
  const ofNoise = (sigma: number): number => (0.39 * noise) / sigma ** 4;
  let sigma = Math.max(AT_UNIT_NOISE * Math.sqrt(noise / edge.height), LEAST);
  while (sigma < MOST && ofEdge(sigma) < MARGIN * ofNoise(sigma)) sigma *= 1.05;
  return Math.min(sigma, MOST);
}
