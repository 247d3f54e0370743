import Flatbush from "flatbush";
import type { Patch } from "../image/patches.ts";
import type { Scene } from "../scene/view.ts";

/** How wide a gap joins two patches, in square roots of the larger one's area. */
const REACH: Record<Scene, { toPart: number; toPeer: number }> = {
  trace: { toPart: 1.2, toPeer: 0.45 },
  object: { toPart: 0.15, toPeer: 0 },
  spot: { toPart: 0, toPeer: 0 },
};
/** A patch under this share of another's area may be a part of it, as a fingertip is of a palm. */
const PART = 0.3;
const RIM_RUNS = 64;

/** x, y, x, y, … of the ends of evenly spread runs. */
function rimPoints({ runs }: Patch, width: number): number[] {
  const points: number[] = [];
  const step = 2 * Math.ceil(runs.length / 2 / RIM_RUNS);
  for (let i = 0; i < runs.length; i += step) {
    const y = Math.floor(runs[i] / width);
    const [left, right] = [runs[i] - y * width, runs[i + 1] - 1 - y * width];
    points.push(left, y, (left + right) / 2, y, right, y);
  }
  return points;
}

function gapBetween(a: number[], b: number[]): number {
  let least = Infinity;
  for (let i = 0; i < a.length; i += 2) {
    for (let j = 0; j < b.length; j += 2) least = Math.min(least, (a[i] - b[j]) ** 2 + (a[i + 1] - b[j + 1]) ** 2);
  }
  return Math.sqrt(least);
}

/**
 * Gathers patches into what a person would call one thing, largest first.
 * A patch joins one larger patch at most, so a speck between two hands cannot make them one.
 */
export function groupPatches(found: Patch[], width: number, scene: Scene): Patch[][] {
  const patches = found.toSorted((a, b) => b.area - a.area);
  const { toPart, toPeer } = REACH[scene];
  if (patches.length < 2 || toPart === 0) return patches.map((patch) => [patch]);

  const index = new Flatbush(patches.length);
  for (const patch of patches) index.add(patch.x, patch.y, patch.x + patch.width, patch.y + patch.height);
  index.finish();

  const groups: Patch[][] = [];
  const groupOf = new Int32Array(patches.length).fill(-1);
  const nearness = new Float64Array(patches.length).fill(1);
  patches.forEach((large, at) => {
    if (groupOf[at] < 0) groupOf[at] = groups.push([]) - 1;
    groups[groupOf[at]].push(large);
    const side = Math.sqrt(large.area);
    const { x, y } = large;
    const reach = toPart * side;
    const rim = rimPoints(large, width);
    for (const other of index.search(x - reach, y - reach, x + large.width + reach, y + large.height + reach)) {
      const small = patches[other];
      if (other <= at || small.value !== large.value) continue;
      const share = gapBetween(rim, rimPoints(small, width)) / (small.area < PART * large.area ? reach : toPeer * side);
      if (share < nearness[other]) [nearness[other], groupOf[other]] = [share, groupOf[at]];
    }
  });
  return groups;
}
