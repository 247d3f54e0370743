import { resident, scratchFloats, withScratch } from "../../../kernels/arena.ts";
import { multiply } from "../../../kernels/dense.ts";
import { blankMask, type Mask } from "../../image/image.ts";
import { clamp, rounded } from "../../numeric/statistics.ts";
import { OPPOSITE, type Segmentation } from "../method.ts";
import type { Recovery } from "./solve.ts";
import { ownerAt, type Traces } from "./split.ts";
import { T } from "./tuning.ts";

/** Calls `add` with the Catmull–Rom weight that each cell has in each pixel along one axis. */
function interpolate(
  pixels: number,
  first: number,
  cells: number,
  all: number,
  add: (pixel: number, cell: number, weight: number) => void,
): void {
  for (let pixel = 0; pixel < pixels; pixel++) {
    const place = first + ((pixel + 0.5) * cells) / pixels - 0.5;
    for (let cell = Math.floor(place) - 1; cell <= Math.floor(place) + 2; cell++) {
      const d = Math.abs(place - cell);
      add(pixel, clamp(cell, 0, all - 1), d < 1 ? 1 + d * d * (1.5 * d - 2.5) : 2 + d * (d * (2.5 - 0.5 * d) - 4));
    }
  }
}

function paintContact(mask: Mask, traces: Traces, { level, box, cells }: Recovery, index: number): void {
  const value = traces.groups[index].sign > 0 ? 1 : OPPOSITE;
  withScratch(() => {
    const across = scratchFloats(level.width * box.width).fill(0);
    interpolate(box.width, cells.x, cells.width, level.width, (pixel, cell, weight) => {
      across[cell * box.width + pixel] += weight;
    });
    const down = scratchFloats(box.height * level.height).fill(0);
    interpolate(box.height, cells.y, cells.height, level.height, (pixel, cell, weight) => {
      down[pixel * level.height + cell] += weight;
    });
    const wide = scratchFloats(level.height * box.width);
    multiply(wide, resident(level.values), across, box.width);
    const row = scratchFloats(box.width);
    const alone = traces.groups.length === 1;
    const bias = T.bias;
    for (let y = box.y; y < box.y + box.height; y++) {
      multiply(row, down.subarray((y - box.y) * level.height), wide, box.width);
      for (let i = 0; i < box.width; i++) {
        if (row[i] > bias && (alone || ownerAt(traces, box.x + i + 0.5, y + 0.5) === index + 1))
          mask.values[y * mask.width + box.x + i] = value;
      }
    }
  });
}

export function drawContacts(traces: Traces, recoveries: Recovery[]): Segmentation {
  const mask = blankMask(traces.image);
  recoveries.forEach((recovery, index) => paintContact(mask, traces, recovery, index));
  const fits = recoveries.map(({ box, cells, xx, yy, xy, misfit, gain, steps }, i) => ({
    blur: rounded((Math.sqrt((xx + yy) / 2) * box.width) / cells.width, 3),
    misfit: rounded(misfit, 2),
    gain: rounded(gain, 3),
    steps,
    cells: cells.width * cells.height,
    q: rounded(traces.groups[i].thickness, 3),
    edge: rounded((traces.groups[i].edgeWidth * traces.image.width) / traces.owners.width, 3),
    xy: rounded(xy, 2),
  }));
  return { mask, diagnostics: { fits } };
}
