import type { Image } from "../image/image.ts";
import { clamp, median, quantile } from "../numeric/statistics.ts";
import { noiseGain, type Surface } from "./surface.ts";

const SAMPLES = 4000;
/** Compression and upscaling tie a pixel's noise to its nearest neighbours'. */
const LAG = 2;
/** With a greater share of exactly flat places, the picture is a drawing and has no noise. */
const DRAWING = 0.75;
/** The lower quartile of a gradient's length, where each of its two parts has deviation 1. */
const RAYLEIGH_QUARTILE = 0.7585;
/** Grain may raise the gradient's noise this far above that of white noise. What lies beyond is detail. */
const GRAIN = 3;
/** The deviation of the error in rounding to whole numbers. */
const ROUNDING = Math.sqrt(1 / 12);

const GOLDEN = 0x9e3779b9;

/** Indices spread evenly over the frame, without keeping to a grid that a pattern could share. */
function samplePlaces({ width, height }: Image, margin: number): Int32Array {
  const [across, down] = [Math.max(width - 2 * margin, 0), Math.max(height - 2 * margin, 0)];
  const places = new Int32Array(Math.min(SAMPLES, across * down));
  for (let i = 0; i < places.length; i++) {
    const x = Math.floor(((Math.imul(i, GOLDEN) >>> 0) / 2 ** 32) * across);
    places[i] = (margin + Math.floor((i * down) / places.length)) * width + margin + x;
  }
  return places;
}

/** The deviation of the pixels' noise, from a difference that ramps cancel. Missing and clipped areas are left out. */
export function measureNoise(frame: Image): number {
  const { width, values } = frame;
  const differences: number[] = [];
  let [flat, whole] = [0, true];
  for (const at of samplePlaces(frame, LAG)) {
    const [a, b, c, d] = [values[at], values[at + LAG], values[at + LAG * width], values[at + LAG * width + LAG]];
    if (a % 1) whole = false;
    if (a === b && a === c && a === d) flat++;
    else if (!Number.isNaN(a + b + c + d)) differences.push(Math.abs(a - b - c + d) / 2);
  }
  const measured = flat >= DRAWING * (flat + differences.length) ? 0 : 1.4826 * median(differences);
  return Math.max(measured, whole ? ROUNDING : 0);
}

export function slopeQuantile(surface: Surface, share: number): number {
  const places = samplePlaces(surface, 1);
  const slopes = new Float32Array(places.length);
  for (let i = 0; i < places.length; i++) slopes[i] = surface.slope[places[i]];
  return quantile(slopes, share);
}

/** The deviation of each part of the gradient where there is no edge. */
export function slopeNoise(surface: Surface, mask: number[], noise: number): number {
  const white = noise * noiseGain(mask, surface.sigma);
  return clamp(slopeQuantile(surface, 0.25) / RAYLEIGH_QUARTILE, white, GRAIN * white);
}
