import { blur } from "../../image/blur.ts";
import { squaredDistances } from "../../image/distance.ts";
import { flood } from "../../image/flood.ts";
import { blankMask, crop, growBox, type Image, type Mask } from "../../image/image.ts";
import { mean, median, quantile } from "../../numeric/statistics.ts";
import { type Peak, strengthOf } from "./peaks.ts";
import { type Limits, type Searched, withinLimits } from "./search.ts";

interface Spot {
  /** Indices into the frame. */
  pixels: number[];
  contrast: number;
}

/** A spot's core starts this far up from the distant ground to its top. */
const CORE_SHARE = 0.4;
/** Its rim lies this far up from the ground beside the core, which leaves out a halo. */
const RIM_SHARE = 0.26;
/** The most pixels between the core and the rim. */
const RIM_REACH = 3;
/** A peak as significant as this is a spot whatever else the frame holds. */
const SURE_SIGNIFICANCE = 25;

function valuesBetween({ values }: Image, squared: Float32Array, from: number, to: number): Float32Array {
  return values.filter((_, i) => squared[i] > from * from && squared[i] <= to * to);
}

/** The image with everything beyond a distance too low for any flood. */
function fenced(image: Image, squared: Float32Array, distance: number): Image {
  return { ...image, values: image.values.map((value, i) => (squared[i] <= distance * distance ? value : -Infinity)) };
}

function outlineSpot(image: Image, { x, y, scale }: Peak): Spot {
  const radius = 3 * scale + 2;
  const fence = 1.3 * radius;
  const box = growBox(
    { x: Math.round(x), y: Math.round(y), width: 1, height: 1 },
    Math.ceil(fence) + RIM_REACH + 1,
    image,
  );
  const part = blur(crop(image, box), 0.3);
  const { width, values } = part;
  const fromPeak = values.map((_, i) => ((i % width) + box.x - x) ** 2 + (Math.floor(i / width) + box.y - y) ** 2);
  const summit = fenced(part, fromPeak, scale + 0.6).values.reduce(
    (best, value, i, all) => (value > all[best] ? i : best),
    0,
  );
  const top = values[summit];

  const ring = valuesBetween(part, fromPeak, radius, radius + 2);
  const distant = median(ring);
  const core = blankMask(part);
  flood(
    fenced(part, fromPeak, fence),
    summit,
    Math.max(distant + CORE_SHARE * (top - distant), quantile(ring, 0.95)),
    core,
  );
  const fromCore = squaredDistances(core).values;
  const beside = median(valuesBetween(part, fromCore, 1, 2.5));
  const inside = flood(fenced(part, fromCore, RIM_REACH), summit, beside + RIM_SHARE * (top - beside));
  return {
    pixels: inside.map((i) => (box.y + Math.floor(i / width)) * image.width + box.x + (i % width)),
    contrast: mean(inside.map((i) => values[i])) - distant,
  };
}

/** Outlines the peaks, given strongest first, that reach a share of the first one within the user's limits. */
export function outlineSpots(
  { image, span }: Searched,
  peaks: Peak[],
  limits: Limits,
  keep: number,
): { mask: Mask; kept: Peak[] } {
  const mask = blankMask(image);
  // The same spot is a peak at several scales.
  const seen = blankMask(image).values;
  const kept: Peak[] = [];
  for (const peak of peaks) {
    const isWeak = kept.length > 0 && strengthOf(peak) < keep * strengthOf(kept[0]);
    if (isWeak && peak.significance < SURE_SIGNIFICANCE) continue;
    if (seen[Math.round(peak.y) * image.width + Math.round(peak.x)]) continue;
    const { pixels, contrast } = outlineSpot(image, peak);
    for (const at of pixels) seen[at] = 1;
    if (pixels.length < 2 || !withinLimits(pixels.length, contrast * span, limits)) continue;
    for (const at of pixels) mask.values[at] = 1;
    kept.push(peak);
  }
  return { mask, kept };
}
