import { blur } from "./blur.ts";
import type { Image } from "./image.ts";
import { shrink } from "./shrink.ts";

/** Replaces each NaN by a smooth guess from the nearest known pixels. The image needs one known pixel. */
export function fillMissing(image: Image): Image {
  const { width, height } = image;
  if (image.values.length === 1 || !image.values.includes(Number.NaN)) return image;
  const coarse = blur(fillMissing(shrink(image, 2)), 0.7);
  const values = image.values.slice();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (Number.isNaN(values[y * width + x]))
        values[y * width + x] = coarse.values[(y >> 1) * coarse.width + (x >> 1)];
    }
  }
  return { width, height, values };
}
