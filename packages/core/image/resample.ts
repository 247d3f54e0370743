import { clamp } from "../numeric/statistics.ts";
import { type Box, blankImage, type Image, type Size } from "./image.ts";

/** The box of an image on a grid no finer than its own: each cell is the mean of the area that it covers. */
export function averageOnto(image: Image, box: Box, size: Size): Image {
  const { values } = image;
  const small = blankImage(size);
  const stepX = box.width / size.width;
  const stepY = box.height / size.height;
  const sums = new Float64Array(box.width + 1);
  for (let row = 0; row < size.height; row++) {
    const top = row * stepY;
    const bottom = Math.min(top + stepY, box.height);
    sums.fill(0);
    for (let y = Math.floor(top); y < bottom; y++) {
      const share = Math.min(y + 1, bottom) - Math.max(y, top);
      const start = (box.y + y) * image.width + box.x;
      for (let x = 0; x < box.width; x++) sums[x] += share * values[start + x];
    }
    let x = 0;
    let passed = 0;
    let before = 0;
    for (let column = 0; column < size.width; column++) {
      const right = Math.min((column + 1) * stepX, box.width);
      for (; x + 1 <= right; x++) passed += sums[x];
      const upToRight = passed + (right - x) * sums[x];
      small.values[row * size.width + column] = (upToRight - before) / (stepX * stepY);
      before = upToRight;
    }
  }
  return small;
}

export function wholeBox({ width, height }: Size): Box {
  return { x: 0, y: 0, width, height };
}

/** The image with about this many pixels on its shorter side, and never more than it has. */
export function reduceTo(image: Image, side: number): Image {
  const factor = Math.max(1, Math.min(image.width, image.height) / side);
  const size = { width: Math.round(image.width / factor), height: Math.round(image.height / factor) };
  return averageOnto(image, wholeBox(image), size);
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
