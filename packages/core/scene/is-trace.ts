import { rangeOf } from "../../kernels/levels.ts";
import { flood } from "../image/flood.ts";
import type { Image } from "../image/image.ts";
import { mean, quantile } from "../numeric/statistics.ts";
import type { Survey } from "./level.ts";
import type { Surface } from "./surface.ts";
import type { View } from "./view.ts";

/** Scenery varies far more than the sensor's noise; a bare surface does not. */
const MOST_UNEVENNESS = 3;
/** Beside a peak this many times the unevenness, the surface is bare whatever the noise. */
const SPOTLESS = 120;
/** Shares of the frame's border that may be covered. Past `freely`, the shape must not lie along it as a skyline does. */
const MOST_BORDER = { strongSide: 0.3, freely: 0.12, weakSide: 0.02 };
/** A half disc meets the border for 1.6 times the root of its area. */
const MOST_HUGGING = 1.7;
/** A trace's halo covers up to this many times its own area, plus this share of the frame. */
const HALO = { times: 2.8, plus: 0.25 };
/** Shares of the frame that are bare surface. Past `ample`, a dark stretch of border is a blotch on it. */
const BARE = { least: 0.29, ample: 0.8 };
/** With fewer pixels than this above half height, it is a spot. */
const LEAST_AREA = 70;

/** A terrace lies under this share of its island's height, with under this share of its slope. */
const TERRACE = { foot: 0.15, height: 0.6, slope: 0.3 };
/** The most that noise makes of a smooth dot. */
const DOT_TERRACES = 0.02;
/** What a rough surface must show besides: this much of itself, little on its weak side, and hardly any terrace. */
const WHEN_ROUGH = { leastBare: 0.45, mostWeakSide: 0.5, mostTerraces: 0.15 };

/** Whether the surface varies by more than the sensor's noise, and enough to matter beside what stands on it. */
export function isRough({ surface: { excess, unevenness }, noise }: Survey, times = 1): boolean {
  const { min, max } = rangeOf(excess.values);
  return unevenness >= times * noise && Math.max(max, -min) <= SPOTLESS * unevenness;
}

export function isCluttered(survey: Survey): boolean {
  return isRough(survey, MOST_UNEVENNESS);
}

/** The share of the highest island that is level part of the way up. Clothes and hulls are; diffused heat only slopes. */
function terraceShare(excess: Image, summit: number): number {
  const { width } = excess;
  const values = excess.values.map((value) => value / summit);
  const island = flood({ ...excess, values }, values.indexOf(1), TERRACE.foot);
  const rise = (at: number, step: number): number =>
    (values[at + step] ?? values[at]) - (values[at - step] ?? values[at]);
  const slopes = island.map((at) => Math.hypot(rise(at, 1), rise(at, width)));
  const level = TERRACE.slope * quantile(slopes, 0.95);
  return mean(island.map((at, i) => Number(values[at] < TERRACE.height && slopes[i] < level)));
}

/** Grain and distant scenery are equally rough, so there the islands themselves must look like a trace. */
function isPlainTrace({ excess, bare }: Surface): boolean {
  const { min, max } = rangeOf(excess.values);
  return (
    mean(bare.values) > WHEN_ROUGH.leastBare &&
    Math.min(max, -min) < WHEN_ROUGH.mostWeakSide * Math.max(max, -min) &&
    terraceShare(excess, max >= -min ? max : min) < WHEN_ROUGH.mostTerraces
  );
}

/** How many values lie outside a range. */
function countBeyond(values: Float32Array, low: number, high: number): number {
  let count = 0;
  for (let at = 0; at < values.length; at++) if (values[at] < low || values[at] > high) count++;
  return count;
}

function borderOf({ width, height, values }: Image): Float32Array {
  const border = new Float32Array(2 * (width + height));
  border.set(values.subarray(0, width));
  border.set(values.subarray(-width), width);
  for (let y = 0; y < height; y++) {
    border[2 * (width + y)] = values[y * width];
    border[2 * (width + y) + 1] = values[(y + 1) * width - 1];
  }
  return border;
}

/** Whether the frame is a bare surface with islands on it, and not scenery. */
export function showsSurface(survey: Survey): boolean {
  if (isCluttered(survey) || (isRough(survey) && !isPlainTrace(survey.surface))) return false;
  const { excess, bare, unevenness } = survey.surface;
  const { values } = excess;
  const { min, max } = rangeOf(values);
  const summit = max >= -min ? max : min;
  const peak = Math.abs(summit);
  const standing = Math.max(0.1 * peak, 8 * unevenness);
  // Islands on the weak side are measured by their own height.
  const [low, high] = [min, max].map((end) => (Math.abs(end) > standing ? end : Math.sign(end) * peak) / 2);
  const tops = countBeyond(values, low, high);
  const border = borderOf(excess);
  const sides = [countBeyond(border, -Infinity, standing), countBeyond(border, -standing, Infinity)];
  const [strongSide, weakSide] = (summit > 0 ? sides : sides.reverse()).map((count) => count / border.length);
  const bareShare = mean(bare.values);
  const leavesRoom = (halo: number): boolean =>
    bareShare > Math.max(1 - HALO.plus - (halo * tops) / values.length, BARE.least);
  return (
    strongSide <= MOST_BORDER.strongSide &&
    (strongSide <= MOST_BORDER.freely || countBeyond(border, -peak / 2, peak / 2) <= MOST_HUGGING * Math.sqrt(tops)) &&
    (weakSide <= MOST_BORDER.weakSide || bareShare > BARE.ample) &&
    (leavesRoom(HALO.times) ||
      // A blurred dot adds its own area each time that its height halves, until it sinks into the surface.
      (leavesRoom(Math.log2(peak / (4 * unevenness))) && terraceShare(excess, summit) < DOT_TERRACES))
  );
}

export function isLargerThanSpot({ image: { values }, floor }: View): boolean {
  const half = (1 + floor) / 2;
  for (let at = 0, area = 0; at < values.length; at++) if (values[at] > half && ++area >= LEAST_AREA) return true;
  return false;
}
