import type { Mask } from "./image/image.ts";

export interface Overlap {
  iou: number;
  dice: number;
  accuracy: number;
}

/** How well a mask agrees with the true one. Two empty masks agree fully. */
export function overlap(found: Mask, truth: Mask): Overlap {
  let both = 0;
  let either = 0;
  for (let i = 0; i < truth.values.length; i++) {
    if (found.values[i] && truth.values[i]) both++;
    if (found.values[i] || truth.values[i]) either++;
  }
  return {
    iou: either ? both / either : 1,
    dice: either ? (2 * both) / (either + both) : 1,
    accuracy: 1 - (either - both) / truth.values.length,
  };
}
