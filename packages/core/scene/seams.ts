import { blur } from "../image/blur.ts";
import { dilate } from "../image/dilate.ts";
import { blankMask, type Image, type Mask } from "../image/image.ts";
import { closing, difference, negated, SQUARE } from "../image/morphology.ts";
import { findPatches, paintPatch } from "../image/patches.ts";
import { maskAbove } from "../image/threshold.ts";
import { mean, quantile } from "../numeric/statistics.ts";
import type { Polarity } from "./view.ts";

/** The thin lines between keys, tiles or planks. */
export interface Seams {
  /** What they add to each cell of the grid. */
  relief: Image;
  polarity: Polarity;
  /** How far they lie from the pieces. */
  depth: number;
}

/** A seam is up to twice this many cells wide. */
const REACH = 2;
/** A smaller grid has no room for pieces much wider than their seams. */
const LEAST_SIDE = 48;
/** Thin lines give the fine detail a tail that is this much longer on their side. Noise and texture have two alike. */
const LEAST_SKEW = 1.25;
const DETAIL_SAMPLES = 3000;
/** Seams are this many times as deep as the ridges of the other side are high. */
const CLEARANCE = 1.5;
/** As shares of the grid's shorter side: the shortest seam, and how far a piece reaches from one. */
const SHORTEST = 1 / 3;
const PIECE_REACH = 1 / 8;
/** The share of the frame that a pattern covers. Warm lines that cover less are wires, pipes or a lattice. */
const LEAST_COVER = { cold: 0.75, warm: 0.95 };
const LEAST_SQUARENESS = 0.2;
/** What is deeper than this many seams is a gap in a trace, and is filled no further. */
const DEEPEST = 2;
/** The unevenness that closed seams leave, as a share of their depth. On their own side, crossings remain too. */
const LEFT = { ownSide: 0.1, otherSide: 0.065 };

export function leftOfSeams({ polarity, depth }: Seams, side: Polarity): number {
  return depth * (side === polarity ? LEFT.ownSide : LEFT.otherSide);
}

/** 1 if thin lines are mostly below their surroundings, −1 if above, and 0 if neither: a quick first look. */
function sideOfLines(grid: Image): number {
  const around = blur(grid, REACH).values;
  const step = Math.ceil(around.length / DETAIL_SAMPLES) | 1;
  const detail = new Float32Array(Math.floor(around.length / step)).map(
    (_, i) => grid.values[i * step] - around[i * step],
  );
  const [low, middle, high] = [0.05, 0.5, 0.95].map((share) => quantile(detail, share));
  return Number(middle - low > LEAST_SKEW * (high - middle)) - Number(high - middle > LEAST_SKEW * (middle - low));
}

function hollowsOf(image: Image): Image {
  return difference(closing(image, SQUARE, REACH), image);
}

/** 1 when all the lines are parallel or at right angles, and 0 when they run every way. */
function squareness({ width, values }: Image, lines: Mask): number {
  let cosines = 0;
  let sines = 0;
  let total = 0;
  for (let at = width; at < values.length - width; at++) {
    const [x, y] = [values[at + 1] - values[at - 1], values[at + width] - values[at - width]];
    if (!lines.values[at] || (x === 0 && y === 0)) continue;
    const [slope, angle] = [x * x + y * y, 4 * Math.atan2(y, x)];
    cosines += slope * Math.cos(angle);
    sines += slope * Math.sin(angle);
    total += slope;
  }
  return Math.hypot(cosines, sines) / total;
}

/** The long, thin, straight lines on one side of a lightly smoothed grid, if they run over most of it. */
export function findSeams(grid: Image): Seams | undefined {
  const side = Math.min(grid.width, grid.height);
  const sign = side < LEAST_SIDE ? 0 : sideOfLines(grid);
  if (sign === 0) return undefined;
  const [upright, overturned] = sign > 0 ? [grid, negated(grid)] : [negated(grid), grid];
  const polarity = sign > 0 ? "cold" : "warm";
  const hollows = hollowsOf(upright);
  const lines = blankMask(grid);
  for (const patch of findPatches(maskAbove(hollows, CLEARANCE * quantile(hollowsOf(overturned).values, 0.85)))) {
    if (Math.hypot(patch.width, patch.height) > SHORTEST * side) paintPatch(lines, patch, 1);
  }
  const patterned = dilate(lines, Math.round(PIECE_REACH * side));
  if (!(mean(patterned.values) > LEAST_COVER[polarity] && squareness(blur(hollows, 1), lines) > LEAST_SQUARENESS))
    return undefined;
  const depth = quantile(
    hollows.values.filter((_, at) => lines.values[at]),
    0.8,
  );
  const values = hollows.values.map((hollow) => -sign * Math.min(hollow, DEEPEST * depth));
  return { relief: { ...grid, values }, polarity, depth };
}
