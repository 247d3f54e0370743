import { ensureResident, resident, scratchFloats, withScratch } from "../../kernels/arena.ts";
import { convolve } from "../../kernels/convolve.ts";
import type { Image } from "./image.ts";

/** One side of a normalised Gaussian, from the centre outwards. */
export function gaussianTaps(sigma: number): Float32Array {
  const taps = new Float32Array(Math.ceil(3 * sigma) + 1);
  taps[0] = 1;
  let sum = 1;
  for (let k = 1; k < taps.length; k++) {
    taps[k] = Math.exp(-0.5 * (k / sigma) ** 2);
    sum += 2 * taps[k];
  }
  return taps.map((tap) => tap / sum);
}

/** Separable symmetric filter with mirrored borders. */
export function filter({ width, height, values }: Image, tapsX: ArrayLike<number>, tapsY = tapsX): Image {
  return withScratch(() => {
    const target = scratchFloats(values.length);
    convolve(ensureResident(values), target, width, resident(tapsX), resident(tapsY));
    return { width, height, values: target.slice() };
  });
}

export function blur(image: Image, sigmaX: number, sigmaY = sigmaX): Image {
  return filter(image, gaussianTaps(sigmaX), gaussianTaps(sigmaY));
}
