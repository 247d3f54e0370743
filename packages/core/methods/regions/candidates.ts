import { accumulate, buildMaxTree, type MaxTree } from "../../image/max-tree.ts";
import { type Relief, type Slopes, TOP_LEVEL } from "./relief.ts";

/** A connected region above one level. Lengths are in the relief's pixels, and values in its heights. */
export interface Candidate {
  /** The region is all that this pixel reaches without going below the level. */
  seed: number;
  level: number;
  /** The smallest candidate that holds this one, which comes earlier in the list; −1 if none does. */
  parent: number;
  area: number;
  perimeter: number;
  /** How much of the frame's border it touches. */
  border: number;
  /** The share of its outline that is much steeper than the ground just outside. */
  closure: number;
  /** The slope of its outline. */
  edge: number;
  /** Its mean above the ground just outside, above its own level, and above the frame's mean. */
  contrast: number;
  prominence: number;
  warmth: number;
}

const LEAST_AREA = 16;
const GREATEST_SHARE = 0.8;
/** How far outside an outline the ground is read. */
const RING = 4;
/** An outline is half closed where it is this many times as steep as that ground, plus the least slope. */
const STEEPER = 1.5;
const LEAST_SLOPE = 0.01;
const LEAST_CLOSURE = 0.38;
/** In typical slopes. The blobs of pure noise reach about half of it. */
const LEAST_CONTRAST = 8;

type Sums = Record<"area" | "height" | "border" | "perimeter" | "closure" | "rootSlope" | "ground", Float64Array>;

function sumInsides(sums: Sums, { nodeOf }: MaxTree, { heights }: Relief, valid: Float32Array): void {
  const { width, height, values } = heights;
  for (let at = 0; at < values.length; at++) {
    sums.area[nodeOf[at]] += valid[at];
    sums.height[nodeOf[at]] += valid[at] * values[at];
  }
  for (let x = 0; x < width; x++) {
    sums.border[nodeOf[x]]++;
    sums.border[nodeOf[values.length - 1 - x]]++;
  }
  for (let y = 0; y < height; y++) {
    sums.border[nodeOf[y * width]]++;
    sums.border[nodeOf[(y + 1) * width - 1]]++;
  }
}

/**
 * The side between two pixels lies on the outline of every region that holds the higher and not the lower.
 * So it is added at the one's node and taken off at the other's, and summing up the tree does the rest.
 */
function sumOutlines(sums: Sums, { nodeOf }: MaxTree, { heights }: Relief, slopes: Slopes, downwards: boolean): void {
  const { width, height, values } = heights;
  const { perimeter, closure, rootSlope, ground } = sums;
  const { slope, roughness } = slopes;
  const floor = LEAST_SLOPE + slopes.typical / 2;
  const step = downwards ? width : 1;
  const last = (downwards ? height : width) - 1;
  for (let y = 0; y < (downwards ? height - 1 : height); y++) {
    for (let x = 0, at = y * width; x < (downwards ? width : width - 1); x++, at++) {
      const first = nodeOf[at];
      const second = nodeOf[at + step];
      if (first === second) continue;
      const place = downwards ? y : x;
      const inner = first < second ? first : second;
      const outer = first + second - inner;
      const outside = at + step * (first < second ? Math.min(RING, last - place) : -Math.min(RING - 1, place));
      const steepness = (slope[at] + slope[at + step]) / 2;
      const rival = STEEPER * roughness[outside] + floor;
      const closed = (steepness * steepness) / (steepness * steepness + rival * rival);
      const root = Math.sqrt(steepness);
      perimeter[inner]++;
      perimeter[outer]--;
      closure[inner] += closed;
      closure[outer] -= closed;
      rootSlope[inner] += root;
      rootSlope[outer] -= root;
      ground[inner] += values[outside];
      ground[outer] -= values[outside];
    }
  }
}

function sumRegions(tree: MaxTree, relief: Relief, slopes: Slopes, valid: Float32Array): Sums {
  const blank = (): Float64Array => new Float64Array(tree.parent.length);
  const sums: Sums = {
    area: blank(),
    height: blank(),
    border: blank(),
    perimeter: blank(),
    closure: blank(),
    rootSlope: blank(),
    ground: blank(),
  };
  sumInsides(sums, tree, relief, valid);
  sumOutlines(sums, tree, relief, slopes, false);
  sumOutlines(sums, tree, relief, slopes, true);
  for (const shares of Object.values(sums)) accumulate(tree, shares);
  return sums;
}

/** Every region of every level that has an outline of its own, stands clear of the noise, and is wanted. */
export function findCandidates(
  relief: Relief,
  slopes: Slopes,
  valid: Float32Array,
  isWanted: (area: number, contrast: number) => boolean,
): Candidate[] {
  const tree = buildMaxTree(relief.levels);
  const sums = sumRegions(tree, relief, slopes, valid);
  const root = tree.parent.length - 1;
  const frameMean = sums.height[root] / sums.area[root];
  const candidates: Candidate[] = [];
  const holder = new Int32Array(root + 1).fill(-1);
  for (let node = root - 1; node >= 0; node--) {
    holder[node] = holder[tree.parent[node]];
    const area = sums.area[node];
    const perimeter = sums.perimeter[node];
    const closure = sums.closure[node] / perimeter;
    if (area < LEAST_AREA || area > GREATEST_SHARE * valid.length || closure < LEAST_CLOSURE) continue;
    const mean = sums.height[node] / area;
    const contrast = mean - sums.ground[node] / perimeter;
    if (contrast <= LEAST_CONTRAST * slopes.typical || !isWanted(area, contrast)) continue;
    candidates.push({
      seed: tree.seed[node],
      level: tree.level[node],
      parent: holder[node],
      area,
      perimeter,
      border: sums.border[node],
      closure,
      edge: (sums.rootSlope[node] / perimeter) ** 2,
      contrast,
      prominence: mean - (tree.level[node] - 1) / TOP_LEVEL,
      warmth: Math.max(mean - frameMean, contrast / 10),
    });
    holder[node] = candidates.length - 1;
  }
  return candidates;
}
