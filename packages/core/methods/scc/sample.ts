import type { Vectors } from "../../../kernels/lasso.ts";
import { blur } from "../../image/blur.ts";
import { binOf, histogram } from "../../image/threshold.ts";
import type { Picture } from "../picture.ts";
import { unitPatches } from "./patches.ts";
import type { SccSettings } from "./settings.ts";

/** Pixels are drawn as 3×3 squares, so that the spatial term has neighbours to act on. */
const TILE_PIXELS = 9;

/** The patches to learn from, darkest first. */
export interface Sample {
  patches: Vectors;
  /** The patches that are neighbours in the frame: two indices for each pair, and each pair once. */
  pairs: Uint32Array;
}

/** Valid pixels at even ranks of brightness, ends included. Chance would miss a small target. */
function spreadPixels({ image: { values }, valid }: Picture, count: number): number[] {
  let total = 0;
  const nextRank = histogram(values, valid).map((inBin) => (total += inBin) - inBin);
  const wanted = new Uint8Array(total);
  for (let n = 0; n < count; n++) wanted[Math.round((n * (total - 1)) / (count - 1))] = 1;
  const pixels: number[] = [];
  for (let i = 0; i < values.length; i++) {
    if ((!valid || valid[i]) && wanted[nextRank[binOf(values[i], nextRank.length)]++]) pixels.push(i);
  }
  return pixels;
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

export function samplePatches(picture: Picture, settings: SccSettings): Sample {
  const smooth = { ...picture, image: blur(picture.image, 1) };
  const { values } = smooth.image;
  const centres = spreadPixels(smooth, Math.ceil(settings.samples / TILE_PIXELS));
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
