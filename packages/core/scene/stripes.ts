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

/** Subtracts, in place, the offset that an uncooled sensor gives each column and row, measured on the bare surface. */
export function removeStripes({ width, height, values }: Image, bare: Mask): void {
  const [columnSums, columnCounts] = [new Float32Array(width), new Float32Array(width)];
  const [rowSums, rowCounts] = [new Float32Array(height), new Float32Array(height)];
  const cellOf = Int32Array.from({ length: width }, (_, x) => ((x + 0.5) * bare.width) / width);
  for (let y = 0; y < height; y++) {
    const cells = Math.floor(((y + 0.5) * bare.height) / height) * bare.width;
    let sum = 0;
    let count = 0;
    for (let x = 0; x < width; x++) {
      if (!bare.values[cells + cellOf[x]]) continue;
      const value = values[y * width + x];
      columnSums[x] += value;
      columnCounts[x]++;
      sum += value;
      count++;
    }
    rowSums[y] = sum;
    rowCounts[y] = count;
  }
  const [columns, rows] = [offsets(columnSums, columnCounts), offsets(rowSums, rowCounts)];
  for (let y = 0; y < height; y++) {
    for (let x = 0, row = rows[y]; x < width; x++) values[y * width + x] -= columns[x] + row;
  }
}
