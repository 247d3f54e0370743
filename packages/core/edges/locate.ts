import { blankMask, type Mask } from "../image/image.ts";
import type { Surface } from "./surface.ts";

/** A sharp step lies midway between two pixels. Rounding must not decide between them, so the warmer is favoured. */
const WARM_FAVOUR = 1.02;

/**
 * Wherever the bend changes sign between two pixels and the slope is above `least`, the pixel nearer to the zero.
 * Crossings at which the slope is least, as between two stairs, have the signs the other way round and are left out.
 */
export function zeroCrossings(surface: Surface, least: number): Mask {
  const { width, values, slope, bend } = surface;
  const found = blankMask(surface);
  const mark = (warm: number, cold: number): void => {
    if (bend[cold] > 0 && values[cold] < values[warm])
      found.values[-bend[warm] < WARM_FAVOUR * bend[cold] ? warm : cold] = 1;
  };
  for (let at = 0; at < slope.length; at++) {
    if (slope[at] <= least || bend[at] > 0) continue;
    mark(at, at - 1);
    mark(at, at + 1);
    mark(at, at - width);
    mark(at, at + width);
  }
  return found;
}

/** Canny's rule: the pixels steeper than `least` that are steeper than both sides, along the gradient. */
export function slopeMaxima(surface: Surface, least: number): Mask {
  const { width, values, slope } = surface;
  const found = blankMask(surface);
  for (let at = 0; at < slope.length; at++) {
    if (slope[at] <= least) continue;
    const x = values[at + 1] - values[at - 1];
    const y = values[at + width] - values[at - width];
    const diagonal = Math.sign(x) + Math.sign(y) * width;
    const straight = Math.abs(x) > Math.abs(y) ? Math.sign(x) : Math.sign(y) * width;
    const share = Math.min(Math.abs(x / y), Math.abs(y / x));
    const uphill = slope[at + straight] + share * (slope[at + diagonal] - slope[at + straight]);
    const downhill = slope[at - straight] + share * (slope[at - diagonal] - slope[at - straight]);
    if (slope[at] > uphill && slope[at] >= downhill) found.values[at] = 1;
  }
  return found;
}
