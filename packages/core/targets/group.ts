import Flatbush from "flatbush";
import type { Patch } from "../image/patches.ts";
import type { Scene } from "../scene/view.ts";

/**
 * How wide a gap joins a patch to a larger one, in square roots of the larger one's area. A peer is of like size:
 * a round one may be the heel of the same foot, but one with a shape of its own is a second print unless it all but touches.
 */
const REACH: Record<Scene, { part: number; roundPeer: number; shapedPeer: number }> = {
  trace: { part: 1.2, roundPeer: 0.45, shapedPeer: 0.1 },
  object: { part: 0.15, roundPeer: 0, shapedPeer: 0 },
  spot: { part: 0, roundPeer: 0, shapedPeer: 0 },
};
/** A patch under this share of another's area may be a part of it, as a fingertip is of a palm. */
const PART = 0.3;
/** That of an ellipse twice as long as it is wide. */
const ROUND = 0.8;
// These two bound the work for each patch, whatever the mask.
const SAMPLED_RUNS = 64;
const MOST_SUITORS = 8;

interface Sketch {
  /** Row, first column and last column of evenly spread runs. */
  runs: number[];
  /** The moment of inertia of a disc of the same area, over the patch's. */
  roundness: number;
}

function sketchOf({ runs, area }: Patch, width: number): Sketch {
  const sampled: number[] = [];
  const step = 2 * Math.ceil(runs.length / 2 / SAMPLED_RUNS);
  let [sumX, sumY, squares] = [0, 0, 0];
  for (let i = 0; i < runs.length; i += 2) {
    const y = Math.floor(runs[i] / width);
    const left = runs[i] - y * width;
    const length = runs[i + 1] - runs[i];
    if (i % step === 0 || i === runs.length - 2) sampled.push(y, left, left + length - 1);
    const middle = left + length / 2;
    sumX += length * middle;
    sumY += length * y;
    squares += length * (middle * middle + y * y + (length * length + 1) / 12);
  }
  return { runs: sampled, roundness: area ** 2 / (2 * Math.PI * (squares - (sumX ** 2 + sumY ** 2) / area)) };
}

function gapBetween({ runs: a }: Sketch, { runs: b }: Sketch): number {
  let least = Infinity;
  for (let i = 0; i < a.length; i += 3) {
    for (let j = 0; j < b.length; j += 3) {
      const across = Math.max(a[i + 1] - b[j + 2], b[j + 1] - a[i + 2], 0);
      const down = a[i] - b[j];
      least = Math.min(least, across * across + down * down);
    }
  }
  return Math.sqrt(least);
}

/**
 * Gathers patches into what a person would call one thing, in the order of their largest patches.
 * A patch joins one larger patch at most, so a speck between two hands cannot make them one.
 */
export function groupPatches(found: Patch[], width: number, scene: Scene): Patch[][] {
  const patches = found.toSorted((a, b) => b.area - a.area);
  const { part, roundPeer, shapedPeer } = REACH[scene];
  if (patches.length < 2 || part === 0) return patches.map((patch) => [patch]);

  const index = new Flatbush(patches.length);
  for (const patch of patches) index.add(patch.x, patch.y, patch.x + patch.width, patch.y + patch.height);
  index.finish();
  const sketches = patches.map((patch) => sketchOf(patch, width));

  const groups: Patch[][] = [];
  const groupOf = new Int32Array(patches.length).fill(-1);
  const nearness = new Float64Array(patches.length).fill(1);
  const suitors = new Uint8Array(patches.length);
  patches.forEach((large, at) => {
    if (groupOf[at] < 0) groupOf[at] = groups.push([]) - 1;
    groups[groupOf[at]].push(large);
    const side = Math.sqrt(large.area);
    const { x, y } = large;
    const margin = part * side;
    for (const other of index.search(x - margin, y - margin, x + large.width + margin, y + large.height + margin)) {
      const small = patches[other];
      if (other <= at || small.value !== large.value || suitors[other] === MOST_SUITORS) continue;
      suitors[other]++;
      const peer = sketches[other].roundness > ROUND ? roundPeer : shapedPeer;
      const reach = side * (small.area < PART * large.area ? part : peer);
      const share = gapBetween(sketches[at], sketches[other]) / reach;
      if (share < nearness[other]) [nearness[other], groupOf[other]] = [share, groupOf[at]];
    }
  });
  return groups;
}
