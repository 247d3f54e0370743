import { rangeOf } from "../../../kernels/levels.ts";
import { blur } from "../../image/blur.ts";
import type { Image } from "../../image/image.ts";
import { reduceTo } from "../../image/resample.ts";
import { median, robustDeviation } from "../../numeric/statistics.ts";
import { LEAST_PROMINENCE } from "../../scene/level.ts";
import type { View } from "../../scene/view.ts";
import type { SharedSettings } from "../method.ts";
import { type Grouping, groupHills } from "./groups.ts";
import { findHills, type Hill, SMOOTHING } from "./hills.ts";

export interface Traces extends Grouping, Pick<View, "image" | "valid" | "floor"> {
  /** What a trace's faintness is measured against: the unevenness, short of what grain adds to it. */
  yardstick: number;
  /** Whether the surface under them is a local one. */
  isLocal: boolean;
}

/** Hills are looked for on an image with this many pixels on its shorter side. */
const SIDE = 120;
/** Beside a strong trace, the surface's fit is not trusted to less than this share of it. */
const FAINTEST = { sameSide: 0.05, otherSide: 0.1 };
/** At the border a fitted surface is extrapolated, so a lesser hill there must be this much clearer. */
const AT_BORDER = 2.5;

/** The group that owns a place in the frame, counting from 1. */
export function ownerAt({ owners, image }: Traces, x: number, y: number): number {
  const row = Math.floor((y * owners.height) / image.height);
  return owners.values[row * owners.width + Math.floor((x * owners.width) / image.width)];
}

function lower(values: Float32Array, amount: number): void {
  for (let at = 0; at < values.length; at++) values[at] -= amount;
}

function clearHills(excess: Image, sign: number, least: number, leastAtBorder: number): Hill[] {
  return findHills(excess, sign, least).filter(({ peak, box: { x, y, width, height } }) => {
    const inside = x > 0 && y > 0 && x + width < excess.width && y + height < excess.height;
    return inside || peak > leastAtBorder;
  });
}

export function findTraces(view: View, { polarity }: SharedSettings): Traces | undefined {
  const excess = blur(reduceTo(view.image, SIDE), SMOOTHING);
  // A scene that was not levelled has no floor of its own.
  const floor = view.surface ? view.floor : median(excess.values);
  const unevenness = view.surface?.unevenness ?? robustDeviation(excess.values) / 3;
  lower(excess.values, floor);
  const { max } = rangeOf(excess.values);
  const clear = LEAST_PROMINENCE * unevenness;
  const isLocal = view.surface?.isLocal ?? false;
  const hillsOver = (sign: number, least: number): Hill[] =>
    clearHills(excess, sign, least, isLocal ? least : Math.min(AT_BORDER * least, 0.6 * max));
  const hills = hillsOver(1, Math.max(Math.min(clear, max / 2), FAINTEST.sameSide * max));
  if (polarity === "auto" && view.scene === "trace") {
    hills.push(...hillsOver(-1, Math.max(clear, FAINTEST.otherSide * max)));
  }
  if (hills.length === 0) return undefined;
  const yardstick = Math.min(unevenness, 0.7 * (view.surface?.noise ?? Infinity));
  return {
    image: view.image,
    valid: view.valid,
    floor,
    yardstick,
    isLocal,
    ...groupHills(excess, hills, 4 * unevenness),
  };
}
