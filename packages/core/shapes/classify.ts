import { withScratch } from "../../kernels/arena.ts";
import { pairwiseDistances } from "../../kernels/pairwise.ts";
import { areaOf, type Patch } from "../image/patches.ts";
import { clamp, mean, rounded } from "../numeric/statistics.ts";
import { type Description, describeTarget, LEAST_AREA } from "./describe.ts";
import type { ShapeSettings } from "./settings.ts";
import { residual, sparseCode } from "./sparse.ts";
import { warpedDistance } from "./warp.ts";

export const UNKNOWN = "unknown";
/** Examples beyond the nearest few would get no weight, and only slow the fit. */
const SHORTLIST = 30;
const RUNNERS_UP = 3;
/** How many examples of the best class decide whether a shape belongs to it at all. */
const JUDGES = 5;
/** In unlikeness: two shapes of one class are about 0.4 apart, and those of two classes about 1.4. */
const REACH = { scale: 0.85, least: 1, most: 1.8 };
/** Stands in for the variety of a class with one example. */
const USUAL_VARIETY = 0.8;

export interface Example extends Description {
  label: string;
}

export interface Candidate {
  label: string;
  /** In 0..1: the class's share in rebuilding the shape, less when even its nearest example is far. */
  confidence: number;
  /** From the class's nearest example, after turning and stretching. 0 is the same shape. */
  distance: number;
}

/** What a shape is taken for. An `unknown` one has a confidence of 0, and its nearest classes as runners-up. */
export interface Naming extends Omit<Candidate, "distance"> {
  distance?: number;
  runnersUp: Candidate[];
}

interface Neighbour extends Example {
  /** Between the descriptors. */
  apart: number;
  /** Between the outlines. */
  distance: number;
}

/** The dot product of two unit vectors that are this far apart. */
const overlapAt = (apart: number): number => 1 - apart ** 2 / 2;

/** The squared distance, or any part of its sum that is already beyond the limit. */
function squareUpTo(limit: number, one: Float32Array, other: Float32Array): number {
  let sum = 0;
  // From the end, where the area's few numbers tell shapes apart soonest; four at a time, for speed.
  for (let i = one.length - 4; i >= 0 && sum < limit; i -= 4) {
    const a = one[i] - other[i];
    const b = one[i + 1] - other[i + 1];
    const c = one[i + 2] - other[i + 2];
    const d = one[i + 3] - other[i + 3];
    sum += a * a + b * b + (c * c + d * d);
  }
  return sum;
}

/** The examples with the nearest descriptors, in order of their warped distance. */
function shortlist({ descriptor, profile }: Description, gallery: readonly Example[]): Neighbour[] {
  const nearest: { example: Example; square: number }[] = [];
  for (const example of gallery) {
    const limit = nearest.length < SHORTLIST ? Infinity : nearest[SHORTLIST - 1].square;
    const square = squareUpTo(limit, descriptor, example.descriptor);
    if (square >= limit) continue;
    nearest.splice(nearest.findLastIndex((other) => other.square <= square) + 1, 0, { example, square });
    nearest.splice(SHORTLIST);
  }
  return nearest
    .map(({ example, square }) => ({
      ...example,
      apart: Math.sqrt(square),
      distance: warpedDistance(profile, example.profile),
    }))
    .sort((a, b) => a.distance - b.distance);
}

/** μW. The paper weighs by the descriptors' Gaussian distance; the warped distance also sees where things lie. */
function penalties(near: Neighbour[], { descriptor, sparsity }: ShapeSettings): number[] {
  const spread = mean(near.map(({ apart }) => apart ** 2)) || 1;
  const usual = mean(near.map(({ distance }) => distance)) || 1;
  return near.map(({ apart, distance }) => {
    const weight = descriptor === "rich" ? (distance / usual) ** 6 : Math.exp(apart ** 2 / (2 * spread));
    return sparsity * spread * weight;
  });
}

/** The classes of the neighbours, by how much of the shape each one's examples rebuild. */
function rankClasses(near: Neighbour[], settings: ShapeSettings): { members: Neighbour[]; rebuilt: number }[] {
  const atoms = near.map(({ descriptor }) => descriptor);
  const gram = withScratch(() => new Float64Array(pairwiseDistances(atoms, atoms, atoms[0].length))).map(overlapAt);
  const overlaps = near.map(({ apart }) => overlapAt(apart));
  const code = sparseCode(gram, overlaps, penalties(near, settings));
  return [...new Set(near.map(({ label }) => label))]
    .map((label) => {
      const kept = [...near.keys()].filter((i) => near[i].label === label);
      return { members: kept.map((i) => near[i]), rebuilt: Math.max(1 - residual(gram, overlaps, code, kept), 0) };
    })
    .sort((a, b) => b.rebuilt - a.rebuilt);
}

/** Low when the outlines fit, and lowish when they only fit with their gaps filled. */
function unlikeness(one: Description, other: Description): number {
  return Math.sqrt(warpedDistance(one.profile, other.profile) * warpedDistance(one.closedProfile, other.closedProfile));
}

/** How far from its examples a shape of this class may lie: farther for a class whose examples differ much. */
function reachOf([nearest, ...others]: Neighbour[]): number {
  const variety = mean(others.slice(0, JUDGES).map((other) => unlikeness(nearest, other)));
  return clamp(REACH.scale * (0.5 + (others.length > 0 ? variety : USUAL_VARIETY)), REACH.least, REACH.most);
}

/** Weighted sparse representation, after Xie, Zhang and Zhang. The gallery must not be empty. */
export function classifyShape(shape: Description, gallery: readonly Example[], settings: ShapeSettings): Naming {
  const ranked = rankClasses(shortlist(shape, gallery), settings);
  const total = ranked.reduce((sum, { rebuilt }) => sum + rebuilt, 0) || 1;
  const reach = settings.tolerance * reachOf(ranked[0].members);
  const candidates = ranked.slice(0, 1 + RUNNERS_UP).map(({ members, rebuilt }, rank) => {
    const distance = Math.min(...members.slice(0, rank === 0 ? JUDGES : 1).map((member) => unlikeness(shape, member)));
    const confidence = rebuilt / total / (1 + (distance / reach) ** 8);
    return { label: members[0].label, confidence: Number(confidence.toFixed(3)), distance: rounded(distance, 3) };
  });
  const [best] = candidates;
  if (best.distance <= reach) return { ...best, runnersUp: candidates.slice(1) };
  return { label: UNKNOWN, confidence: 0, distance: best.distance, runnersUp: candidates.slice(0, RUNNERS_UP) };
}

/** A target too small to have an outline is unknown. */
export function nameTarget(
  group: Patch[],
  frameWidth: number,
  gallery: readonly Example[],
  settings: ShapeSettings,
): Naming {
  if (areaOf(group) < LEAST_AREA) return { label: UNKNOWN, confidence: 0, runnersUp: [] };
  return classifyShape(describeTarget(group, frameWidth, settings), gallery, settings);
}
