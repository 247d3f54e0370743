import { withScratch } from "../../kernels/arena.ts";
import { pairwiseDistances } from "../../kernels/pairwise.ts";
import { deviation } from "../numeric/statistics.ts";
import type { Ring } from "./outline.ts";
import { heights, radii, type Signature, turns } from "./signatures.ts";

/** Points in a profile: a power of two, so that an index wraps by a mask. */
const POINTS = 64;
const WRAP = POINTS - 1;
const FEATURES = 8;
/** How many points one outline may run ahead of the other, and the cost of each step by which it does. */
const SLACK = 6;
const STRETCH_COST = 0.2;

/** Eight signatures at each of 64 points, from a ring of twice as many. */
export function profileOf(ring: Ring): Float32Array {
  const scaled = (signature: Signature, factor: number): Signature => signature.map((value) => value * factor);
  const signatures = [
    ...[2, 4, 8, 16, 32].map((span) => heights(ring, span)).map((each) => scaled(each, 1 / (deviation(each, 0) || 1))),
    ...[4, 12].map((span) => turns(ring, span)),
    scaled(radii(ring), 2),
  ];
  const profile = new Float32Array(POINTS * FEATURES);
  signatures.forEach((values, feature) => {
    for (let i = 0; i < POINTS; i++) {
      const near = (step: number): number => values[(2 * i + step + values.length) % values.length];
      profile[i * FEATURES + feature] = (near(-2) + 4 * near(-1) + 6 * near(0) + 4 * near(1) + near(2)) / 16;
    }
  });
  return profile;
}

/** The turn that pairs point i with point shift + way·i at the least cost, and its best pair's i. */
function bestTurn(costs: Float32Array, way: number): { shift: number; anchor: number } {
  let [shift, anchor, least] = [0, 0, Infinity];
  for (let tried = 0; tried < POINTS; tried++) {
    let sum = 0;
    for (let i = 0; i < POINTS && sum < least; i++) sum += costs[i * POINTS + ((tried + way * i) & WRAP)];
    if (sum < least) [shift, least] = [tried, sum];
  }
  const paired = (i: number): number => costs[i * POINTS + ((shift + way * i) & WRAP)];
  for (let i = 1; i < POINTS; i++) if (paired(i) < paired(anchor)) anchor = i;
  return { shift, anchor };
}

/** Dynamic time warping, once around from the best pair of the best turn. */
function warpedCost(costs: Float32Array, way: number): number {
  const { shift, anchor } = bestTurn(costs, way);
  // The least cost so far for each lead of one outline over the other, between two walls.
  const totals = new Float64Array(2 * SLACK + 3).fill(Infinity);
  totals[SLACK + 1] = 0;
  for (let i = anchor; i < anchor + POINTS; i++) {
    for (let lead = 1; lead <= 2 * SLACK + 1; lead++) {
      const cost = costs[(i & WRAP) * POINTS + ((shift + way * (i + lead - SLACK - 1)) & WRAP)];
      totals[lead] = cost + Math.min(totals[lead], STRETCH_COST + Math.min(totals[lead - 1], totals[lead + 1]));
    }
  }
  return totals[SLACK + 1] / POINTS;
}

/** How unlike two outlines are when they are turned, mirrored and stretched to fit. 0 for the same shape. */
export function warpedDistance(one: Float32Array, other: Float32Array): number {
  return withScratch(() => {
    const costs = pairwiseDistances([one], [other], FEATURES);
    return Math.min(warpedCost(costs, 1), warpedCost(costs, -1));
  });
}
