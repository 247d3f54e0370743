import type { Candidate } from "./candidates.ts";

export interface Chosen extends Candidate {
  /** How much it stands out. Comparable within a frame, and between its warm and cold sides. */
  salience: number;
}

/** Salience grows as this power of the area. */
export const AREA_POWER = 0.55;
/** An outline as closed as this marks an object whatever else the frame holds. */
const SURE_CLOSURE = 0.85;
/** The share of a whole's area that a region within it must keep to stand in for it. */
const TIGHTEST = 0.5;

/** 1 away from the border; near 0 for ground, sky and walls. Zhu et al. (2014). */
export function enclosureOf({ border, area }: Candidate): number {
  return Math.exp(-(border ** 2) / (3 * area));
}

/** How well a region would do as one whole object. Its area lets a body win over its face. */
function wholeness(candidate: Candidate): number {
  const { area, perimeter, border, closure, contrast, prominence, warmth } = candidate;
  const compactness = Math.sqrt(area) / (perimeter + border);
  const shape = closure ** 2 * compactness ** 0.25 * enclosureOf(candidate);
  return area * shape * Math.sqrt(contrast * prominence) * warmth ** 0.25;
}

/** For each candidate, the greatest of the values of those within it, itself included. */
function greatestWithin(candidates: Candidate[], values: number[]): number[] {
  const greatest = values.slice();
  for (let at = candidates.length - 1; at >= 0; at--) {
    const { parent } = candidates[at];
    if (parent >= 0) greatest[parent] = Math.max(greatest[parent], greatest[at]);
  }
  return greatest;
}

/** A whole is the last level before a leak, so a slightly smaller region with a steeper outline is often truer. */
function outlineFit({ edge, area }: Candidate): number {
  return edge * area;
}

/** The outermost regions that no region within them betters, most salient first. */
export function wholeObjects(candidates: Candidate[]): Chosen[] {
  const own = candidates.map(wholeness);
  const best = greatestWithin(candidates, own);
  const core = greatestWithin(
    candidates,
    candidates.map(({ edge, warmth }) => edge * warmth),
  );
  const wholes: { object: Chosen; leastArea: number }[] = [];
  const wholeOf = new Int32Array(candidates.length);
  candidates.forEach((candidate, at) => {
    wholeOf[at] = candidate.parent < 0 ? -1 : wholeOf[candidate.parent];
    if (wholeOf[at] >= 0) {
      const { object, leastArea } = wholes[wholeOf[at]];
      if (candidate.area >= leastArea && outlineFit(candidate) > outlineFit(object)) Object.assign(object, candidate);
    } else if (own[at] === best[at]) {
      const salience = core[at] ** 0.85 * candidate.closure ** 3 * own[at] ** AREA_POWER;
      wholeOf[at] = wholes.push({ object: { ...candidate, salience }, leastArea: TIGHTEST * candidate.area }) - 1;
    }
  });
  return wholes.map(({ object }) => object).sort((a, b) => b.salience - a.salience);
}

/** The objects that stand out at least this share as much as the first, or beyond doubt. */
export function chooseObjects(candidates: Candidate[], keep: number): Chosen[] {
  const objects = wholeObjects(candidates);
  return objects.filter(
    (object) => object.salience >= keep * objects[0].salience || object.closure * enclosureOf(object) >= SURE_CLOSURE,
  );
}
