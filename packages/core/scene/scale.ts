import type { Image } from "../image/image.ts";
import { extent } from "../numeric/statistics.ts";
import type { Polarity } from "./view.ts";

/** The image in 0..1 with the given side up, and where a value of zero lands. The image must not be constant. */
export function scaleToUnit(source: Image, polarity: Polarity): { image: Image; span: number; zero: number } {
  const { min, max } = extent(source.values);
  const origin = polarity === "warm" ? min : max;
  const step = polarity === "warm" ? max - min : min - max;
  const values = new Float32Array(source.values.length);
  for (let i = 0; i < values.length; i++) values[i] = (source.values[i] - origin) / step;
  return { image: { width: source.width, height: source.height, values }, span: max - min, zero: -origin / step };
}
