import { ensureResident, withScratch } from "../../kernels/arena.ts";
import { rangeOf, rescale } from "../../kernels/levels.ts";
import type { Image } from "../image/image.ts";
import type { Polarity } from "./view.ts";

/**
 * The image in 0..1 with the given side up, and where a value of zero lands. The image must not be constant.
 * One that lies in the kernels' memory is used up.
 */
export function scaleToUnit(source: Image, polarity: Polarity): { image: Image; span: number; zero: number } {
  const { min, max } = rangeOf(source.values);
  const origin = polarity === "warm" ? min : max;
  const step = polarity === "warm" ? max - min : min - max;
  const values = withScratch(() => {
    const scaled = ensureResident(source.values);
    rescale(scaled, origin, step);
    return scaled.slice();
  });
  return { image: { width: source.width, height: source.height, values }, span: max - min, zero: -origin / step };
}
