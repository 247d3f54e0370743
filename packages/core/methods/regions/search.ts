import { rangeOf } from "../../../kernels/levels.ts";
import { blankImage, type Image, type Size } from "../../image/image.ts";
import { averageOnto } from "../../image/resample.ts";
import { scaleToUnit } from "../../scene/scale.ts";
import { mendStuckPixels, pixelNoise } from "../../scene/stuck-pixels.ts";
import type { View } from "../../scene/view.ts";
import type { TargetSettings } from "../../targets/settings.ts";

/** 1 for the view's upper side, −1 for its lower. */
export type Sign = 1 | -1;

/** The part of a view that a search needs. */
export type Searched = Pick<View, "image" | "valid" | "span">;

export type Limits = Pick<TargetSettings, "minArea" | "maxArea" | "minContrast">;

export function withinLimits(
  area: number,
  contrast: number,
  { minArea, maxArea = Infinity, minContrast }: Limits,
): boolean {
  return area >= minArea && area <= maxArea && contrast >= minContrast;
}

/** Mends stuck pixels, and scales to 0..1 again as they may have set the range. Undefined if nothing else varies. */
export function prepareSearch({ image, valid, span }: Searched): Searched | undefined {
  const mended = { ...image, values: image.values.slice() };
  mendStuckPixels(mended, pixelNoise(image));
  const { min, max } = rangeOf(mended.values);
  if (!(max > min)) return undefined;
  return { image: max - min === 1 ? mended : scaleToUnit(mended, "warm").image, valid, span: span * (max - min) };
}

/** The size with the same proportions and about this many pixels, or the size itself if it has fewer. */
export function sizeWithin({ width, height }: Size, pixels: number): Size {
  const scale = Math.min(Math.sqrt(pixels / (width * height)), 1);
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

export function halved({ width, height }: Size): Size {
  return { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
}

/** The image on a grid no finer than its own; the image itself on the same grid. */
export function reduced(image: Image, size: Size): Image {
  return size.width * size.height === image.values.length ? image : averageOnto(image, { ...image, x: 0, y: 0 }, size);
}

/** For each cell of the grid, the share of its pixels that may be target. */
export function validShares({ image, valid }: Searched, size: Size): Image {
  if (valid) return reduced({ ...image, values: new Float32Array(valid) }, size);
  const all = blankImage(size);
  all.values.fill(1);
  return all;
}
