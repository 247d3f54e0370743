import sharp, { type Sharp } from "sharp";
import type { Image, Size } from "../core/image/image.ts";
import { extent, quantile } from "../core/numeric/statistics.ts";
import type { Target } from "../core/targets/measure.ts";
import { PALETTE } from "./palette.ts";

/** The values at the two ends of the palette. */
export type Range = [low: number, high: number];

const SAMPLES = 4000;
const CLIPPED = 0.005;
const SHADES = 256;

/** Red, green, blue and full opacity, as the four bytes of one number. */
export function packColour([red, green, blue]: number[]): number {
  return new Uint32Array(Uint8ClampedArray.of(red, green, blue, 255).buffer)[0];
}

const COLOURS = Uint32Array.from({ length: SHADES }, (_, shade) => {
  const place = (shade / (SHADES - 1)) * (PALETTE.length - 1);
  const stop = Math.min(Math.floor(place), PALETTE.length - 2);
  return packColour(PALETTE[stop].map((from, channel) => from + (place - stop) * (PALETTE[stop + 1][channel] - from)));
});
const MISSING = [packColour([110, 110, 110]), packColour([150, 150, 150])];

/** The extremes that a whole 2×2 block of a target's box reaches, which no stuck pixel or line does. */
function blockExtremes({ width, values }: Image, { bbox: [left, top, across, down], median }: Target): Range {
  let [low, high] = [median, median];
  const step = Math.ceil(Math.sqrt((across * down) / SAMPLES));
  for (let y = top; y < top + down - 1; y += step) {
    for (let at = y * width + left, end = at + across - 1; at < end; at += step) {
      const least = Math.min(values[at], values[at + 1], values[at + width], values[at + width + 1]);
      const most = Math.max(values[at], values[at + 1], values[at + width], values[at + width + 1]);
      if (least > high) high = least;
      if (most < low) low = most;
    }
  }
  return [low, high];
}

/** Covers nearly all of the frame and its targets, however small, but leaves stuck pixels out. */
export function displayRange(frame: Image, targets: Target[]): Range {
  const { values } = frame;
  const samples: number[] = [];
  const count = Math.min(SAMPLES, values.length);
  for (let i = 0; i < count; i++) {
    // Steps of the golden ratio fall in line with no row or column.
    const value = values[count < SAMPLES ? i : Math.floor(((i * 0.618033988749895) % 1) * values.length)];
    if (!Number.isNaN(value)) samples.push(value);
  }
  const ends = [quantile(samples, CLIPPED), quantile(samples, 1 - CLIPPED)];
  // Beside larger targets, one of a pixel or two is likely to be a stuck pixel itself.
  const larger = targets.filter((target) => target.area >= 4);
  const shown = larger.length > 0 ? larger : targets;
  const { min, max } = extent([...ends, ...shown.flatMap((target) => blockExtremes(frame, target))]);
  return min <= max ? [min, max] : [0, 0];
}

/** The image in false colour, one packed colour a pixel. Missing pixels are hatched in grey. */
export function paintImage({ width, values }: Image, [low, high]: Range): Uint32Array {
  const pixels = new Uint32Array(values.length);
  const gain = high > low ? SHADES / (high - low) : 0;
  for (let at = 0; at < values.length; at++) {
    const shade = (values[at] - low) * gain;
    if (Number.isNaN(shade)) pixels[at] = MISSING[(((at % width) + Math.floor(at / width)) >> 2) & 1];
    else pixels[at] = COLOURS[shade <= 0 ? 0 : shade >= SHADES ? SHADES - 1 : shade | 0];
  }
  return pixels;
}

export function openPainting(pixels: Uint32Array, { width, height }: Size): Sharp {
  return sharp(new Uint8Array(pixels.buffer), { raw: { width, height, channels: 4 } }).removeAlpha();
}
