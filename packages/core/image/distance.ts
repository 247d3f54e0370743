import { blankImage, type Image, type Mask } from "./image.ts";

/** Replaces each value of a row by the least of value + distance², by the lower envelope of parabolas. */
function spreadAlong(row: Float32Array, heights: Float64Array, owners: Int32Array, starts: Float64Array): void {
  let count = 0;
  for (let x = 0; x < row.length; x++) {
    heights[x] = row[x] + x * x;
    if (row[x] === Infinity) continue;
    let start = -Infinity;
    for (; count > 0; count--) {
      const rival = owners[count - 1];
      start = (heights[x] - heights[rival]) / (2 * (x - rival));
      if (start > starts[count - 1]) break;
    }
    owners[count] = x;
    starts[count++] = start;
  }
  for (let x = 0, piece = 0; count > 0 && x < row.length; x++) {
    while (piece + 1 < count && starts[piece + 1] < x) piece++;
    row[x] = heights[owners[piece]] + x * (x - 2 * owners[piece]);
  }
}

/** Each pixel's squared distance to the nearest set pixel, or Infinity with none. Felzenszwalb and Huttenlocher (2012). */
export function squaredDistances(mask: Mask): Image {
  const { width, height } = mask;
  const result = blankImage(mask);
  const { values } = result;
  for (let at = 0; at < values.length; at++) {
    values[at] = mask.values[at] ? 0 : at < width ? Infinity : values[at - width] + 1;
  }
  for (let at = values.length - width - 1; at >= 0; at--) values[at] = Math.min(values[at], values[at + width] + 1);
  for (let at = 0; at < values.length; at++) values[at] *= values[at];
  const work = [new Float64Array(width), new Int32Array(width), new Float64Array(width)] as const;
  for (let y = 0; y < height; y++) spreadAlong(values.subarray(y * width, (y + 1) * width), ...work);
  return result;
}
