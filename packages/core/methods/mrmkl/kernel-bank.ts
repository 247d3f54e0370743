import { scratchFloats } from "../../../kernels/arena.ts";
import { addExponentials, multiply } from "../../../kernels/dense.ts";
import { FEATURES, MEAN, VARIANCE } from "./features.ts";
import type { MrmklSettings } from "./settings.ts";

/** One Gaussian kernel between two sets of pixels, not yet evaluated. */
export interface Kernel {
  squaredDistances: Float32Array;
  width: number;
}

/** ‖u − v‖² over the features first..last, for every pair, as the one product [u, ‖u‖², 1] · [−2v, 1, ‖v‖²]. */
function squaredDistances(us: Float32Array, vs: Float32Array, first: number, last: number): Float32Array {
  const [rows, columns, size] = [us.length / FEATURES, vs.length / FEATURES, last - first + 1];
  const left = scratchFloats(rows * (size + 2)).fill(0);
  const right = scratchFloats((size + 2) * columns).fill(0);
  for (let k = 0; k < size; k++) {
    // Measured from one of the pixels, so that single precision is spent on the differences.
    const origin = vs[first + k];
    for (let i = 0; i < rows; i++) {
      const u = us[i * FEATURES + first + k] - origin;
      left[i * (size + 2) + k] = u;
      left[i * (size + 2) + size] += u * u;
      left[i * (size + 2) + size + 1] = 1;
    }
    for (let j = 0; j < columns; j++) {
      const v = vs[j * FEATURES + first + k] - origin;
      right[k * columns + j] = -2 * v;
      right[size * columns + j] = 1;
      right[(size + 1) * columns + j] += v * v;
    }
  }
  const distances = scratchFloats(rows * columns);
  multiply(distances, left, right, columns);
  return distances;
}

/** The grey kernels, then the variance kernels. Call inside `withScratch`. */
export function kernelsBetween(us: Float32Array, vs: Float32Array, settings: MrmklSettings): Kernel[] {
  const greys = squaredDistances(us, vs, 0, MEAN);
  const variances = squaredDistances(us, vs, VARIANCE, VARIANCE);
  return [
    ...settings.greyWidths.map((width) => ({ squaredDistances: greys, width })),
    ...settings.varianceWidths.map((width) => ({ squaredDistances: variances, width })),
  ];
}

/** Σ dₘKₘ. Call inside `withScratch`. */
export function weighKernels(kernels: Kernel[], weights: ArrayLike<number>): Float32Array {
  const sum = scratchFloats(kernels[0].squaredDistances.length).fill(0);
  kernels.forEach(({ squaredDistances: distances, width }, m) => {
    if (weights[m] > 0) addExponentials(sum, weights[m], -0.5 / width ** 2, distances);
  });
  return sum;
}
