import { ensureResident, scratchFloats, scratching } from "../../kernels/arena.ts";
import { multiply } from "../../kernels/dense.ts";
import { clamp } from "../numeric/statistics.ts";
import { type Box, blankImage, type Image, type Size } from "./image.ts";

/** Fills one row of cells, which covers the box from `top` to `bottom`. */
const averageRow = scratching((image: Image, box: Box, top: number, bottom: number, cells: Float32Array): void => {
  const first = Math.floor(top);
  const cellArea = ((bottom - top) * box.width) / cells.length;
  const shares = scratchFloats(Math.ceil(bottom) - first);
  for (let k = 0; k < shares.length; k++)
    shares[k] = (Math.min(first + k + 1, bottom) - Math.max(first + k, top)) / cellArea;
  const sums = scratchFloats(image.width);
  const band = image.values.subarray(first * image.width, (first + shares.length) * image.width);
  multiply(sums, shares, ensureResident(band), image.width);
  sumRuns(sums.subarray(box.x, box.x + box.width), cells);
});

/** The box of an image on a grid no finer than its own: each cell is the mean of the area that it covers. */
export function averageOnto(image: Image, box: Box, size: Size): Image {
  const small = blankImage(size);
  const edgeOf = (row: number): number => box.y + (row * box.height) / size.height;
  for (let row = 0; row < size.height; row++) {
    averageRow(
      image,
      box,
      edgeOf(row),
      edgeOf(row + 1),
      small.values.subarray(row * size.width, (row + 1) * size.width),
    );
  }
  return small;
}

/** Sums a line into equal runs, sharing a value between the two runs that it straddles. */
function sumRuns(line: Float32Array, runs: Float32Array): void {
  const step = line.length / runs.length;
  let carried = 0;
  for (let run = 0, x = 0; run < runs.length; run++) {
    const end = (run + 1) * step;
    let sum = -carried;
    for (; x + 1 <= end; x++) sum += line[x];
    carried = x < line.length ? (end - x) * line[x] : 0;
    runs[run] = sum + carried;
  }
}

/** The image with about this many pixels on its shorter side, and never more than it has. */
export function reduceTo(image: Image, side: number): Image {
  const factor = Math.max(1, Math.min(image.width, image.height) / side);
  const size = { width: Math.round(image.width / factor), height: Math.round(image.height / factor) };
  return averageOnto(image, { x: 0, y: 0, width: image.width, height: image.height }, size);
}

/** The value between pixel centres, by bilinear interpolation; beyond the border, the nearest. */
export function sampleAt({ width, height, values }: Image, x: number, y: number): number {
  const column = clamp(x, 0, width - 1);
  const row = clamp(y, 0, height - 1);
  const left = Math.floor(column);
  const top = Math.floor(row);
  const at = top * width + left;
  const right = left + 1 < width ? 1 : 0;
  const below = top + 1 < height ? width : 0;
  const upper = values[at] + (column - left) * (values[at + right] - values[at]);
  const lower = values[at + below] + (column - left) * (values[at + below + right] - values[at + below]);
  return upper + (row - top) * (lower - upper);
}

/** The image on a finer grid, by bilinear interpolation. */
export function enlarge(image: Image, size: Size): Image {
  const large = blankImage(size);
  const [stepX, stepY] = [image.width / size.width, image.height / size.height];
  for (let y = 0, at = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++, at++) {
      large.values[at] = sampleAt(image, (x + 0.5) * stepX - 0.5, (y + 0.5) * stepY - 0.5);
    }
  }
  return large;
}
