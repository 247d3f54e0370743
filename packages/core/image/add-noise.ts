import type { Random } from "../numeric/random.ts";
import type { Image } from "./image.ts";

/** A copy with white Gaussian noise added. Values are neither rounded nor clipped. */
export function withNoise<T extends Image>(image: T, deviation: number, random: Random): T {
  return { ...image, values: image.values.map((value) => value + deviation * random.normal()) };
}
