import type { Image } from "./image.ts";

export type Step = readonly [x: number, y: number];

export const SQUARE: readonly Step[] = [
  [1, 0],
  [0, 1],
];

/** In place, the greater of each value and the one a step away, where that lies in the image. */
function takeGreater({ width, height, values }: Image, source: Float32Array, stepX: number, stepY: number): void {
  const shift = stepY * width + stepX;
  const [left, right] = [Math.max(-stepX, 0), Math.min(width - stepX, width)];
  for (let y = Math.max(-stepY, 0); y < Math.min(height - stepY, height); y++) {
    for (let at = y * width + left, end = y * width + right; at < end; at++) {
      values[at] = Math.max(values[at], source[at + shift]);
    }
  }
}

export function negated(image: Image): Image {
  const values = new Float32Array(image.values.length);
  for (let at = 0; at < values.length; at++) values[at] = -image.values[at];
  return { width: image.width, height: image.height, values };
}

/** The greatest value within `reach` steps either way, along each of the steps in turn. */
export function spread(image: Image, steps: readonly Step[], reach: number): Image {
  const result = { ...image, values: image.values.slice() };
  for (const [x, y] of steps) {
    for (let covered = 0; covered < reach; ) {
      const stride = Math.min(covered + 1, reach - covered);
      const source = result.values.slice();
      takeGreater(result, source, stride * x, stride * y);
      takeGreater(result, source, -stride * x, -stride * y);
      covered += stride;
    }
  }
  return result;
}

/** Fills each hollow too narrow for a shape: a line for one step, or `SQUARE`. */
export function closing(image: Image, steps: readonly Step[], reach: number): Image {
  return negated(spread(negated(spread(image, steps, reach)), steps, reach));
}

export function difference(image: Image, taken: Image): Image {
  const values = new Float32Array(image.values.length);
  for (let at = 0; at < values.length; at++) values[at] = image.values[at] - taken.values[at];
  return { width: image.width, height: image.height, values };
}
