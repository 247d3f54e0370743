import type { Image } from "../../image/image.ts";
import { draw, seededRandom } from "../../numeric/random.ts";
import { clamp } from "../../numeric/statistics.ts";
import type { SharedSettings } from "../method.ts";
import type { MrmklSettings } from "./settings.ts";
import type { Regions } from "./split.ts";

/** A pixel's features: its nine greys, their mean, their variance, x and y. */
export const FEATURES = 13;
export const [MEAN, VARIANCE, X, Y] = [9, 10, 11, 12];

/** The labelled pixels come first. There are none when a region is empty, and then nothing to learn. */
export interface Sample {
  features: Float32Array;
  labels: Int8Array;
}

/** Large frames are sampled from this many evenly spread pixels. */
const CANDIDATES = 100_000;

export function neighbourhoods({ width, height, values }: Image, pixels: number[]): Float32Array {
  const features = new Float32Array(pixels.length * FEATURES);
  for (const [index, pixel] of pixels.entries()) {
    const at = index * FEATURES;
    const x = pixel % width;
    const y = (pixel - x) / width;
    let sum = 0;
    let squares = 0;
    for (let k = 0; k < 9; k++) {
      const grey =
        values[clamp(y + Math.floor(k / 3) - 1, 0, height - 1) * width + clamp(x + (k % 3) - 1, 0, width - 1)];
      features[at + k] = grey;
      sum += grey;
      squares += grey * grey;
    }
    features[at + MEAN] = sum / 9;
    features[at + VARIANCE] = squares / 9 - (sum / 9) ** 2;
    features[at + X] = x;
    features[at + Y] = y;
  }
  return features;
}

/** The pixels with a level in from..to; of a large frame, an even sample of them unless `most` says otherwise. */
export function pixelsBetween({ image, valid }: Regions, from: number, to: number, most = CANDIDATES): number[] {
  const { values } = image;
  const pixels: number[] = [];
  for (let place = 0, step = Math.max(1, values.length / most); place < values.length; place += step) {
    const at = place | 0;
    if (values[at] >= from && values[at] <= to && (valid === undefined || valid[at])) pixels.push(at);
  }
  return pixels;
}

export function sampleNeighbourhoods(regions: Regions, settings: MrmklSettings & SharedSettings): Sample {
  const { labelReach = settings.procedure === "printed" ? 1 : 0.05 } = settings;
  const random = seededRandom(settings.seed);
  const sure = (edge: number, side: number): number[] => {
    const within = (reach: number): number[] => {
      const ends = [edge + side * 1e-6, edge + side * reach];
      return pixelsBetween(regions, Math.min(...ends), Math.max(...ends));
    };
    // Across a sharp edge hardly a pixel lies next to the band.
    const near = within(labelReach);
    return draw(near.length >= settings.labelled / 4 ? near : within(1), settings.labelled, random);
  };
  const background = sure(regions.low, -1);
  const target = sure(regions.high, 1);
  const band = pixelsBetween(regions, regions.low, regions.high);
  if (Math.min(background.length, target.length, band.length) === 0) {
    return { features: new Float32Array(), labels: new Int8Array() };
  }
  return {
    features: neighbourhoods(regions.image, [...background, ...target, ...draw(band, settings.unlabelled, random)]),
    labels: new Int8Array(background.length + target.length).fill(1).fill(-1, 0, background.length),
  };
}
