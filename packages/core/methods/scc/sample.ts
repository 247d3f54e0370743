import type { Vectors } from "../../../kernels/lasso.ts";
import { type Random, seededRandom } from "../../numeric/random.ts";
import type { Picture } from "../picture.ts";
import { unitPatches } from "./patches.ts";
import type { SccSettings } from "./settings.ts";

/** Pixels are drawn as small squares, so that the spatial term has neighbours to act on. */
const TILE = 3;

/** The patches to learn from, darkest first. */
export interface Sample {
  patches: Vectors;
  /** The patches that are neighbours in the frame: two indices for each pair, and each pair once. */
  pairs: Uint32Array;
}

/** One valid pixel from each of `count` equal stretches of them, which covers the frame more evenly than chance. */
function spreadPixels({ image, valid }: Picture, count: number, random: Random): number[] {
  const total = valid ? valid.reduce((sum, one) => sum + one, 0) : image.values.length;
  const ranks = Array.from({ length: count }, (_, n) => Math.floor(((n + random.uniform()) * total) / count));
  if (!valid) return ranks;
  let [pixel, passed] = [-1, 0];
  return ranks.map((rank) => {
    while (passed <= rank) passed += valid[++pixel];
    return pixel;
  });
}

/** The valid pixels among the nine around this one. */
function tileAround({ image: { width, height }, valid }: Picture, pixel: number): number[] {
  const [x, y] = [pixel % width, Math.floor(pixel / width)];
  const tile: number[] = [];
  for (let j = Math.max(y - 1, 0); j <= Math.min(y + 1, height - 1); j++) {
    for (let i = Math.max(x - 1, 0); i <= Math.min(x + 1, width - 1); i++) {
      if (!valid || valid[j * width + i]) tile.push(j * width + i);
    }
  }
  return tile;
}

export function samplePatches(picture: Picture, settings: SccSettings & { seed: number }): Sample {
  const { samples, seed } = settings;
  const { values } = picture.image;
  const centres = spreadPixels(picture, Math.ceil(samples / TILE ** 2), seededRandom(seed));
  const drawn = new Set(centres.flatMap((centre) => tileAround(picture, centre)));
  const pixels = [...drawn].sort((a, b) => values[a] - values[b]);
  const places = new Map(pixels.map((pixel, place) => [pixel, place]));
  const pairs: number[] = [];
  pixels.forEach((pixel, place) => {
    for (const neighbour of tileAround(picture, pixel)) {
      const other = places.get(neighbour) ?? -1;
      if (other > place) pairs.push(place, other);
    }
  });
  return { patches: unitPatches(picture.image, pixels, settings), pairs: Uint32Array.from(pairs) };
}
