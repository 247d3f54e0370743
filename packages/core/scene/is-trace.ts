import { rangeOf } from "../../kernels/levels.ts";
import { mean } from "../numeric/statistics.ts";
import type { Survey } from "./level.ts";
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

/** Whether the frame is a bare surface with islands on it, and not scenery. */
export function showsSurface({ surface, noise }: Survey): boolean {
  const { excess, bare, unevenness } = surface;
  const { width, height, values } = excess;
  const { min, max } = rangeOf(values);
  const peak = Math.max(max, -min);
  const sign = max >= -min ? 1 : -1;
  const standing = Math.max(0.1 * peak, 8 * unevenness);
  let [tops, border, strongSide, weakSide, topsOnBorder] = [0, 0, 0, 0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (Math.abs(values[at]) > peak / 2) tops++;
      if (x > 0 && y > 0 && x < width - 1 && y < height - 1) continue;
      border++;
      if (Math.abs(values[at]) > peak / 2) topsOnBorder++;
      if (sign * values[at] > standing) strongSide++;
      if (sign * values[at] < -standing) weakSide++;
    }
  }
  const bareShare = mean(bare.values);
  return (
    (unevenness < MOST_UNEVENNESS * noise || peak > SPOTLESS * unevenness) &&
    strongSide <= MOST_BORDER.strongSide * border &&
    (strongSide <= MOST_BORDER.freely * border || topsOnBorder <= MOST_HUGGING * Math.sqrt(tops)) &&
    (weakSide <= MOST_BORDER.weakSide * border || bareShare > BARE.ample) &&
    bareShare > Math.max(1 - HALO.plus - (HALO.times * tops) / values.length, BARE.least)
  );
}

export function isLargerThanSpot({ image: { values }, floor }: View): boolean {
  const half = (1 + floor) / 2;
  for (let at = 0, area = 0; at < values.length; at++) if (values[at] > half && ++area >= LEAST_AREA) return true;
  return false;
}
