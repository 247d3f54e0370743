import { seededRandom } from "../../packages/core/numeric/random.ts";

export function imageOf(width, height, valueAt) {
  return {
    width,
    height,
    values: Float32Array.from({ length: width * height }, (_, i) => valueAt(i % width, Math.floor(i / width))),
  };
}

/** A mask drawn as rows of digits, with dots for background. */
export function maskOf(...rows) {
  const values = Uint8Array.from(rows.join(""), (cell) => Number(cell) || 0);
  return { width: rows[0].length, height: rows.length, values };
}

/** A warm disc with a soft rim on a noisy surface, in hundredths of a kelvin. */
export function discFrame({
  width = 96,
  height = 72,
  x = 48,
  y = 36,
  radius = 14,
  warmth = 400,
  noise = 4,
  seed = 1,
} = {}) {
  const random = seededRandom(seed);
  const rise = (distance) => warmth / (1 + Math.exp(distance - radius));
  return imageOf(width, height, (i, j) =>
    Math.round(29_300 + rise(Math.hypot(i - x, j - y)) + noise * random.normal()),
  );
}

export { encodeCountsPng as png16 } from "../../packages/formats/counts-png.ts";
