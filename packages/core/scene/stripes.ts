import { resident, scratchFloats, scratching } from "../../kernels/arena.ts";
import { combine, dot } from "../../kernels/dense.ts";
import { blur } from "../image/blur.ts";
import type { Image, Mask } from "../image/image.ts";

/** A line with fewer bare pixels than this has its offset shrunk by half or more. */
const TRUSTED_COUNT = 12;

/** Each line's mean, less the slow part that belongs to the surface and not to the sensor. */
function offsets(sums: Float32Array, counts: Float32Array): Float32Array {
  const means = sums.map((sum, i) => sum / (counts[i] + TRUSTED_COUNT));
  const slow = blur({ width: means.length, height: 1, values: means }, 1 + means.length / 60, 0).values;
  return means.map((value, i) => value - slow[i]);
}

/**
 * Subtracts the offset that an uncooled sensor gives each column and row, as measured on the bare surface, from a
 * levelled image in the kernels' memory.
 */
export const removeStripes = scratching(({ width, height, values }: Image, bare: Mask): void => {
  const [columnSums, columnCounts] = [new Float32Array(width), new Float32Array(width)];
  const [rowSums, rowCounts] = [new Float32Array(height), new Float32Array(height)];
  const [isBare, bandSums, ones] = [scratchFloats(width), scratchFloats(width), scratchFloats(width).fill(1)];
  const rows = Array.from({ length: height }, (_, y) => values.subarray(y * width, (y + 1) * width));
  const cellOf = new Int32Array(width).map((_, x) => ((x + 0.5) * bare.width) / width);
  for (let band = 0; band < bare.height; band++) {
    const [top, bottom] = [band, band + 1].map((edge) => Math.round((edge * height) / bare.height));
    for (let x = 0; x < width; x++) isBare[x] = bare.values[band * bare.width + cellOf[x]];
    bandSums.fill(0);
    rowCounts.fill(dot(isBare, ones), top, bottom);
    for (let y = top; y < bottom; y++) {
      rowSums[y] = dot(isBare, rows[y]);
      combine(bandSums, 1, bandSums, 1, rows[y]);
    }
    for (let x = 0; x < width; x++) {
      columnSums[x] += isBare[x] * bandSums[x];
      columnCounts[x] += isBare[x] * (bottom - top);
    }
  }
  const columns = resident(offsets(columnSums, columnCounts));
  for (const [y, offset] of offsets(rowSums, rowCounts).entries()) {
    combine(rows[y], 1, rows[y], -1, columns);
    combine(rows[y], 1, rows[y], -offset, ones);
  }
});
