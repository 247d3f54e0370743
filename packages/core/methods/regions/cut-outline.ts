import { blur } from "../../image/blur.ts";
import { squaredDistances } from "../../image/distance.ts";
import { blankImage, type Image, type Mask } from "../../image/image.ts";
import { type CutCosts, minimumCut, neighbourSteps } from "../../image/min-cut.ts";
import { clamp } from "../../numeric/statistics.ts";

/** What an object and the ground around it would read at each pixel. */
export interface Shades {
  object: Float32Array;
  ground: Float32Array;
  /** The object's mean height above the ground. */
  contrast: number;
}

/** Costs are whole numbers, with this many to one. */
const UNIT = 1000;
/** The width over which shades are averaged, and the weight that the whole crop has beside it. */
const NEARBY = 6;
const FAR_WEIGHT = 0.002;
/** A pixel this far up from the ground's shade to the object's leans to neither. */
const BALANCE = 0.4;
const MOST_GAIN = 0.27;
/** The cost of parting two equal pixels. Objects of less than the full size, which it would swallow, pay less. */
const TENSION = 1.2;
const FULL_SIZE = 60;
/** The slope, in contrasts, that halves that cost, and the share of it that no edge removes. */
const EDGE_SLOPE = 0.06;
const LEAST_COST = 0.07;
/** In contrasts: the object's shade counts as at least this far above the ground's. */
export const LEAST_STEP = 0.35;

/** The mean of the weighted pixels near each pixel; of all of them, where none is near. */
function localMeans(image: Image, weights: Image): Float32Array {
  const weighted = blankImage(image);
  let [sum, total] = [0, 1e-9];
  for (let i = 0; i < image.values.length; i++) {
    weighted.values[i] = weights.values[i] * image.values[i];
    sum += weighted.values[i];
    total += weights.values[i];
  }
  const means = blur(weighted, NEARBY).values;
  const support = blur(weights, NEARBY).values;
  for (let i = 0; i < means.length; i++) means[i] = (means[i] + (FAR_WEIGHT * sum) / total) / (support[i] + FAR_WEIGHT);
  return means;
}

/** `inside` is 1 on the object, and `taken` on every object. */
export function shadesOf(image: Image, inside: Image, taken: Image): Shades {
  const clear = blur(taken, 1.5);
  for (let i = 0; i < clear.values.length; i++) clear.values[i] = clear.values[i] < 0.03 ? 1 : 0;
  const ground = localMeans(image, clear);
  let [rise, area] = [0, 0];
  for (let i = 0; i < ground.length; i++) {
    rise += inside.values[i] * (image.values[i] - ground[i]);
    area += inside.values[i];
  }
  return { object: localMeans(image, inside), ground, contrast: Math.max(rise / area, 1e-6) };
}

/** The costs on a grid with one spare pixel all round. */
function cutCosts({ width, height, values }: Image, shades: Shades, allowed: Uint8Array, size: number): CutCosts {
  const { object, ground, contrast } = shades;
  const stride = width + 2;
  const gain = new Int32Array(stride * (height + 2));
  const parting = new Int32Array(8 * gain.length);
  const [steps, paddedSteps] = [neighbourSteps(width), neighbourSteps(stride)];
  const tension = UNIT * TENSION * Math.min(size / FULL_SIZE, 1);
  const softness = (EDGE_SLOPE * contrast) ** 2;
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = y * width, node = (y + 1) * stride + 1; x < width; x++, at++, node++) {
      if (allowed[at]) {
        const share = (values[at] - ground[at]) / Math.max(object[at] - ground[at], LEAST_STEP * contrast);
        gain[node] += Math.round(UNIT * clamp(share - BALANCE, -MOST_GAIN, MOST_GAIN));
      }
      for (let direction = 4; direction < (y < height - 1 ? 8 : 5); direction++) {
        if (direction === 5 ? x === 0 : direction !== 6 && x === width - 1) continue;
        const other = at + steps[direction];
        if (!(allowed[at] | allowed[other])) continue;
        const length = direction & 1 ? Math.SQRT2 : 1;
        const slope = (values[at] - values[other]) / length;
        const cost = Math.round((tension / length) * (LEAST_COST + softness / (softness + slope * slope)));
        const otherNode = node + paddedSteps[direction];
        if (allowed[at] & allowed[other]) parting[8 * node + direction] = parting[8 * otherNode + 7 - direction] = cost;
        else gain[allowed[at] ? node : otherNode] -= cost;
      }
    }
  }
  return { width: stride, height: height + 2, gain, parting };
}

/** How far beyond a rough region its outline may move. A size is the square root of an area. */
export function reachOf(size: number): number {
  return 2 + size / 8;
}

/**
 * Redraws a rough region, within a reach of it, as the cheapest outline: one that is short, runs along edges, and
 * encloses the pixels that read more like the object near them than like the ground.
 */
export function cutOutline(image: Image, rough: Mask, shades: Shades, size: number): Image {
  const distances = squaredDistances(rough).values;
  const reach = reachOf(size);
  const allowed = new Uint8Array(distances.length);
  for (let i = 0; i < allowed.length; i++) if (distances[i] <= reach * reach) allowed[i] = 1;
  const cut = minimumCut(cutCosts(image, shades, allowed, size));
  const inside = blankImage(image);
  for (let y = 0; y < image.height; y++) {
    const start = (y + 1) * cut.width + 1;
    inside.values.set(cut.values.subarray(start, start + image.width), y * image.width);
  }
  return inside;
}
