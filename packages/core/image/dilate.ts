import { blankMask, type Mask } from "./image.ts";

/** 1 wherever a set pixel lies within a square of this radius. */
export function dilate({ width, height, values }: Mask, radius: number): Mask {
  const wide = blankMask({ width, height });
  const lastRow = new Int32Array(width).fill(-radius - 1);
  for (let y = 0; y < height + radius; y++) {
    for (let x = 0, painted = 0; y < height && x < width; x++) {
      if (values[y * width + x] === 0) continue;
      const end = Math.min(x + radius + 1, width);
      for (painted = Math.max(painted, x - radius); painted < end; painted++) lastRow[painted] = y + radius;
    }
    if (y < radius) continue;
    const row = y - radius;
    for (let x = 0; x < width; x++) if (lastRow[x] >= row) wide.values[row * width + x] = 1;
  }
  return wide;
}
