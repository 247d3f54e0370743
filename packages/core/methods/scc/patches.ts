import type { Vectors } from "../../../kernels/lasso.ts";
import type { Image } from "../../image/image.ts";
import { clamp } from "../../numeric/statistics.ts";
import type { SccSettings } from "./settings.ts";

type PatchSettings = Pick<SccSettings, "patchSize" | "keepBrightness">;

/** Gives a black patch a direction. */
const NEARLY_BLACK = 1e-6;

/**
 * The patch around each of these pixels, at unit length. Scaling alone would make a bright and a dark flat patch the
 * same, so the greys are centred and a constant is appended, which turns brightness into an angle.
 */
export function unitPatches(
  { width, height, values: greys }: Image,
  pixels: ArrayLike<number>,
  { patchSize, keepBrightness }: PatchSettings,
): Vectors {
  const [shift, anchor] = keepBrightness ? [-0.5, patchSize] : [NEARLY_BLACK, 0];
  const radius = patchSize >> 1;
  const dimensions = patchSize ** 2 + 1;
  const values = new Float32Array(pixels.length * dimensions);
  for (let n = 0, at = 0; n < pixels.length; n++) {
    const y = (pixels[n] / width) | 0;
    const x = pixels[n] - y * width;
    let squares = anchor * anchor;
    for (let j = y - radius; j <= y + radius; j++) {
      const row = clamp(j, 0, height - 1) * width;
      for (let i = x - radius; i <= x + radius; i++) {
        const value = greys[row + clamp(i, 0, width - 1)] + shift;
        values[at++] = value;
        squares += value * value;
      }
    }
    values[at++] = anchor;
    const scale = 1 / Math.sqrt(squares);
    for (let d = at - dimensions; d < at; d++) values[d] *= scale;
  }
  return { values, dimensions };
}
