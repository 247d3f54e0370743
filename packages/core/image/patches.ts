import type { Box, Mask } from "./image.ts";

/** A connected set of pixels that share one mask value. */
export interface Patch extends Box {
  value: number;
  area: number;
  /** Pairs of pixel indices: where each horizontal run starts, and one past where it ends. */
  runs: number[];
}

/** The eight-connected patches of a mask, in reading order. */
export function findPatches({ width, height, values }: Mask): Patch[] {
  const starts: number[] = [];
  const ends: number[] = [];
  const parents: number[] = [];
  const rootOf = (run: number): number => {
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  };

  // Most of a mask is long runs, which are crossed four pixels at a time.
  const words = new DataView(values.buffer, values.byteOffset, values.length);
  let above = 0;
  for (let y = 0; y < height; y++) {
    const firstInRow = starts.length;
    for (let at = y * width, rowEnd = at + width; at < rowEnd; ) {
      const value = values[at];
      const start = at++;
      const fourfold = Math.imul(value, 0x01010101);
      while (at + 4 <= rowEnd && words.getInt32(at, true) === fourfold) at += 4;
      while (at < rowEnd && values[at] === value) at++;
      if (value === 0) continue;
      const run = parents.push(parents.length) - 1;
      starts.push(start);
      ends.push(at);
      while (above < firstInRow && ends[above] + width < start) above++;
      for (let other = above; other < firstInRow && starts[other] + width <= at; other++) {
        if (values[starts[other]] !== value) continue;
        const mine = rootOf(run);
        const theirs = rootOf(other);
        parents[Math.max(mine, theirs)] = Math.min(mine, theirs);
      }
    }
    above = firstInRow;
  }

  const patches: Patch[] = [];
  const patchOf = new Int32Array(starts.length);
  for (let run = 0; run < starts.length; run++) {
    const y = Math.floor(starts[run] / width);
    const x = starts[run] - y * width;
    const root = rootOf(run);
    if (root === run) {
      patchOf[run] = patches.push({ x, y, width: 0, height: 0, value: values[starts[run]], area: 0, runs: [] }) - 1;
    }
    const patch = patches[patchOf[root]];
    const right = Math.max(patch.x + patch.width, ends[run] - y * width);
    patch.x = Math.min(patch.x, x);
    patch.width = right - patch.x;
    patch.height = y - patch.y + 1;
    patch.area += ends[run] - starts[run];
    patch.runs.push(starts[run], ends[run]);
  }
  return patches;
}

export function paintPatch(mask: Mask, { runs }: Patch, value: number): void {
  for (let i = 0; i < runs.length; i += 2) mask.values.fill(value, runs[i], runs[i + 1]);
}

export function areaOf(patches: readonly Patch[]): number {
  return patches.reduce((sum, patch) => sum + patch.area, 0);
}
