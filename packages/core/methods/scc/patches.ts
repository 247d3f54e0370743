import type { Vectors } from "../../../kernels/lasso.ts";
import type { Image } from "../../image/image.ts";
import { clamp } from "../../numeric/statistics.ts";
import type { SccSettings } from "./settings.ts";

type PatchSettings = Pick<SccSettings, "patchSize" | "keepBrightness" | "detail">;

/** Gives a black patch a direction. */
const NEARLY_BLACK = 1e-6;

/**
 * The patch around each of these pixels, at unit length. Scaling alone would make a bright and a dark flat patch the
 * same, so the greys are centred and a constant is appended, which turns brightness into an angle. Detail is damped, as
 * noise along the many other directions would draw the atoms' fuzzy centres together until they told nothing apart.
 */
export function unitPatches(
  { width, height, values: greys }: Image,
  pixels: ArrayLike<number>,
  { patchSize, keepBrightness, detail }: PatchSettings,
): Vectors {
  const [shift, anchor] = keepBrightness ? [-0.5, patchSize] : [NEARLY_BLACK, 0];
  const radius = patchSize >> 1;
  const dimensions = patchSize ** 2 + 1;
  const values = new Float32Array(pixels.length * dimensions);
  for (let n = 0, at = 0; n < pixels.length; n++) {
    const y = (pixels[n] / width) | 0;
    const x = pixels[n] - y * width;
    const start = at;
    let sum = 0;
    for (let j = y - radius; j <= y + radius; j++) {
      const row = clamp(j, 0, height - 1) * width;
      for (let i = x - radius; i <= x + radius; i++) sum += values[at++] = greys[row + clamp(i, 0, width - 1)];
    }
    const base = ((1 - detail) * sum) / (dimensions - 1) + shift;
    let squares = anchor * anchor;
    for (let d = start; d < at; d++) {
      const value = base + detail * values[d];
      values[d] = value;
      squares += value * value;
    }
    values[at++] = anchor;
    const scale = 1 / Math.sqrt(squares);
    for (let d = start; d < at; d++) values[d] *= scale;
  }
  return { values, dimensions };
}

/** Stores the direction as the vector of this index. A direction of no length changes nothing. */
export function setUnitVector(vectors: Float32Array, index: number, direction: Float64Array): void {
  const length = Math.hypot(...direction);
  if (length === 0) return;
  for (let d = 0; d < direction.length; d++) vectors[index * direction.length + d] = direction[d] / length;
}
