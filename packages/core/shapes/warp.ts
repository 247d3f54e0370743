import { withScratch } from "../../kernels/arena.ts";
import { pairwiseDistances } from "../../kernels/pairwise.ts";
import { RING_POINTS as POINTS, warpRings } from "../../kernels/warp.ts";
import { deviation } from "../numeric/statistics.ts";
import type { Ring } from "./outline.ts";
import { heights, radii, type Signature, turns } from "./signatures.ts";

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

/** How unlike two outlines are when they are turned, mirrored and stretched to fit. 0 for the same shape. */
export function warpedDistance(one: Float32Array, other: Float32Array): number {
  return withScratch(() => warpRings(pairwiseDistances([one], [other], FEATURES), SLACK, STRETCH_COST));
}
