import { filter } from "./blur.ts";
import type { Mask } from "./image.ts";
import { maskAbove } from "./threshold.ts";

/** The median filter of a mask of 0 and 1: each pixel takes the commoner value of the square around it. */
export function majority(mask: Mask, radius: number): Mask {
  const taps = new Float32Array(radius + 1).fill(1 / (2 * radius + 1));
  return maskAbove(filter({ ...mask, values: new Float32Array(mask.values) }, taps), 0.5);
}
