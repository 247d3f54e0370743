import { blankImage, type Image } from "./image.ts";

/** The mean of each factor × factor block; blocks at the right and bottom may be partial. Skips NaN. */
export function shrink({ width, height, values }: Image, factor: number): Image {
  const small = blankImage({ width: Math.ceil(width / factor), height: Math.ceil(height / factor) });
  for (let row = 0; row < small.height; row++) {
    const bottom = Math.min((row + 1) * factor, height);
    for (let column = 0; column < small.width; column++) {
      const right = Math.min((column + 1) * factor, width);
      let sum = 0;
      let count = 0;
      for (let y = row * factor; y < bottom; y++) {
        for (let at = y * width + column * factor, end = y * width + right; at < end; at++) {
          if (Number.isNaN(values[at])) continue;
          sum += values[at];
          count++;
        }
      }
      small.values[row * small.width + column] = sum / count;
    }
  }
  return small;
}
