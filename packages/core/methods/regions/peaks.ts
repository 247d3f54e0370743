import { blur } from "../../image/blur.ts";
import type { Image } from "../../image/image.ts";
import { sampleAt } from "../../image/resample.ts";
import { halved, type Limits, reduced, type Searched, type Sign, validShares } from "./search.ts";

/** A place that is above everything around it, or below. Lengths are in the frame's pixels. */
export interface Peak {
  x: number;
  y: number;
  /** The width of the filter that found it. */
  scale: number;
  sign: Sign;
  /** How far it stands beyond the whole ring around it. */
  height: number;
  /** The height over the clutter nearby. */
  significance: number;
}

const SCALE = 0.9;
const RING = Array.from({ length: 16 }, (_, k) =>
  [Math.cos, Math.sin].map((axis) => 5 * SCALE * axis((k * Math.PI) / 8)),
);
/** About the area of the spots that the finest scale suits. Each further scale suits four times as much. */
const FINEST_AREA = 25;
const USUAL_SCALES = 3;
/** Clutter is read between two squares, so that a spot's own detail is left out. */
const OWN_REACH = 5;
const CLUTTER_REACH = 18;
/** Half a step of an eight-bit picture: a flat sky is no quieter than that. */
const LEAST_CLUTTER = 0.002;
/** The peaks of pure noise stay under this. */
export const LEAST_SIGNIFICANCE = 8.5;

/** One scale of the pyramid. */
interface Band {
  smooth: Image;
  /** The difference of two Gaussians. */
  detail: Float32Array;
  valid: Float32Array;
  /** The mean size of the detail. */
  clutter: number;
}

function bandOf(image: Image, valid: Float32Array): Band {
  const smooth = blur(image, SCALE);
  const detail = blur(image, 2 * SCALE).values;
  let [sum, count] = [0, 0];
  for (let i = 0; i < detail.length; i++) {
    detail[i] = smooth.values[i] - detail[i];
    sum += valid[i] * Math.abs(detail[i]);
    count += valid[i];
  }
  return { smooth, detail, valid, clutter: sum / count };
}

function isSummit({ smooth: { width }, detail }: Band, at: number, sign: number): boolean {
  const value = sign * detail[at];
  for (let row = at - width; row <= at + width; row += width) {
    if (sign * detail[row - 1] > value || sign * detail[row] > value || sign * detail[row + 1] > value) return false;
  }
  return true;
}

/** An edge or a ridge is as high somewhere on the ring, so only a spot has any height. */
function heightOverRing({ smooth }: Band, x: number, y: number, sign: number): number {
  let highest = -Infinity;
  for (const [dx, dy] of RING) highest = Math.max(highest, sign * sampleAt(smooth, x + dx, y + dy));
  return sign * smooth.values[y * smooth.width + x] - highest;
}

function clutterAround({ smooth: { width, height }, detail, valid, clutter }: Band, x: number, y: number): number {
  let [sum, count] = [clutter, 1];
  for (let row = Math.max(y - CLUTTER_REACH, 0); row <= Math.min(y + CLUTTER_REACH, height - 1); row++) {
    for (let column = Math.max(x - CLUTTER_REACH, 0); column <= Math.min(x + CLUTTER_REACH, width - 1); column++) {
      if (Math.abs(row - y) <= OWN_REACH && Math.abs(column - x) <= OWN_REACH) continue;
      sum += valid[row * width + column] * Math.abs(detail[row * width + column]);
      count += valid[row * width + column];
    }
  }
  return sum / count;
}

function peaksOfBand(band: Band, frame: Image): Peak[] {
  const { smooth, detail, valid, clutter } = band;
  const { width, height } = smooth;
  const [zoomX, zoomY] = [frame.width / width, frame.height / height];
  const floor = clutter / 5 + LEAST_CLUTTER;
  const faint = 3 * clutter;
  const peaks: Peak[] = [];
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      if (Math.abs(detail[at]) <= faint || valid[at] < 0.5) continue;
      const sign = detail[at] > 0 ? 1 : -1;
      if (!isSummit(band, at, sign)) continue;
      const rise = heightOverRing(band, x, y, sign);
      if (rise < LEAST_SIGNIFICANCE * floor) continue;
      const significance = rise / (clutterAround(band, x, y) + floor);
      if (significance < LEAST_SIGNIFICANCE) continue;
      peaks.push({
        x: (x + 0.5) * zoomX - 0.5,
        y: (y + 0.5) * zoomY - 0.5,
        scale: SCALE * zoomX,
        sign,
        height: rise,
        significance,
      });
    }
  }
  return peaks;
}

/** The peaks and pits that stand clear of their surroundings, at the usual sizes and at those that the user asks for. */
export function findPeaks(searched: Searched, { minArea, maxArea = 0 }: Limits): Peak[] {
  const largest = Math.max(4 * minArea, maxArea, FINEST_AREA * 4 ** (USUAL_SCALES - 1));
  let { image } = searched;
  let valid = validShares(searched, image);
  let peaks = peaksOfBand(bandOf(image, valid.values), image);
  for (let area = FINEST_AREA; area < largest && Math.min(image.width, image.height) >= 16; area *= 4) {
    valid = reduced(valid, halved(image));
    image = reduced(image, halved(image));
    peaks = peaks.concat(peaksOfBand(bandOf(image, valid.values), searched.image));
  }
  return peaks;
}

/** Mostly the significance. The height settles between a bright spot in clutter and a faint one in calm. */
export function strengthOf({ significance, height }: Peak): number {
  return significance ** 0.8 * height ** 0.2;
}
