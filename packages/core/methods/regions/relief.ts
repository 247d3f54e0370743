import { rangeOf } from "../../../kernels/levels.ts";
import { blur } from "../../image/blur.ts";
import { blankImage, blankMask, type Image, type Mask } from "../../image/image.ts";
import { median } from "../../numeric/statistics.ts";
import type { Sign } from "./search.ts";

export const TOP_LEVEL = 127;
const SMOOTHING = 0.6;
const SLOPE_SAMPLES = 16_000;

/** A reduced frame as the search for objects sees it. */
export interface Relief {
  /** Lightly smoothed, in 0..1. */
  heights: Image;
  /** The heights in whole steps up to TOP_LEVEL. */
  levels: Mask;
  /** How much of the source's range the heights' 0..1 stands for. */
  range: number;
}

export interface Slopes {
  slope: Float32Array;
  /** The slope, smoothed: how rough the ground is near each pixel. */
  roughness: Float32Array;
  /** The median slope, which noise and texture set. */
  typical: number;
}

export function reliefOf(source: Image, sign: Sign = 1): Relief {
  const heights = blur(source, SMOOTHING);
  const { values } = heights;
  const { min, max } = rangeOf(values);
  const origin = sign > 0 ? min : max;
  const gain = max > min ? sign / (max - min) : 0;
  const levels = blankMask(source);
  for (let i = 0; i < values.length; i++) {
    values[i] = (values[i] - origin) * gain;
    levels.values[i] = values[i] * TOP_LEVEL + 0.5;
  }
  return { heights, levels, range: max - min };
}

export function slopesOf({ width, height, values }: Image, valid: Float32Array): Slopes {
  const slope = blankImage({ width, height });
  const samples = new Float32Array(values.length);
  let count = 0;
  for (let y = 0, at = 0; y < height; y++) {
    const up = y > 0 ? width : 0;
    const down = y < height - 1 ? width : 0;
    for (let x = 0; x < width; x++, at++) {
      const across = values[x < width - 1 ? at + 1 : at] - values[x > 0 ? at - 1 : at];
      const along = values[at + down] - values[at - up];
      slope.values[at] = Math.sqrt(across * across + along * along) / 2;
    }
  }
  for (let at = 0, step = Math.ceil(values.length / SLOPE_SAMPLES) | 1; at < values.length; at += step) {
    if (valid[at] > 0.5) samples[count++] = slope.values[at];
  }
  return { slope: slope.values, roughness: blur(slope, 1).values, typical: median(samples.subarray(0, count)) || 0 };
}
