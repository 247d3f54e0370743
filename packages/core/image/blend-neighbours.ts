import { filter } from "./blur.ts";
import type { Image } from "./image.ts";

/** `own` blended with the mean of each pixel's eight neighbours in `around`, which counts `weight` times as much. */
export function blendWithNeighbours(own: Image, around: Image, weight: number): Image {
  const blend = filter(around, [1, 1]);
  const { values } = blend;
  const [mine, theirs] = [1 / (1 + weight), weight / (1 + weight) / 8];
  for (let i = 0; i < values.length; i++) values[i] = mine * own.values[i] + theirs * (values[i] - around.values[i]);
  return blend;
}
