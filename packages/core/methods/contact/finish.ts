import { resident, scratchFloats, scratching } from "../../../kernels/arena.ts";
import { multiply } from "../../../kernels/dense.ts";
import { blur } from "../../image/blur.ts";
import { blankMask, type Image, type Mask } from "../../image/image.ts";
import { clamp, rounded } from "../../numeric/statistics.ts";
import { OPPOSITE, type Segmentation } from "../method.ts";
import type { Recovery } from "./solve.ts";
import { ownerAt, type Traces } from "./split.ts";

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

/** A local surface leaves a ragged foot on each mark, which the fit explains with specks and notches. */
function withoutSpecks(level: Image): Image {
  return blur({ ...level, values: level.values.map(Math.tanh) }, 1);
}

const paintContact = scratching(
  (mask: Mask, traces: Traces, { level: fitted, box, cells }: Recovery, index: number): void => {
    const level = traces.isLocal ? withoutSpecks(fitted) : fitted;
    const value = traces.groups[index].sign > 0 ? 1 : OPPOSITE;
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
    for (let y = box.y; y < box.y + box.height; y++) {
      multiply(row, down.subarray((y - box.y) * level.height), wide, box.width);
      for (let i = 0; i < box.width; i++) {
        if (row[i] > 0 && (alone || ownerAt(traces, box.x + i + 0.5, y + 0.5) === index + 1))
          mask.values[y * mask.width + box.x + i] = value;
      }
    }
  },
);

/** Past these, the outline owes more to the prior than to the data, or the model does not describe the frame. */
const SURE = { breadth: 3.5, misfit: 0.04 };

/** Twice the area over the perimeter, in cells: the width of a bar, or the radius of a disc. */
function breadthOf({ width, values }: Image): number {
  let area = 0;
  let crossings = 0;
  for (let at = width; at < values.length; at++) {
    const inside = values[at] > 0;
    area += Number(inside);
    crossings += Number(inside !== values[at - 1] > 0) + Number(inside !== values[at - width] > 0);
  }
  return (2 * area) / ((crossings * Math.PI) / 4 || 1);
}

function describeFit({ box, cells, xx, yy, xy, misfit, level }: Recovery): Record<string, unknown> {
  const [variance, spread] = [(xx + yy) / 2, Math.hypot((xx - yy) / 2, xy)];
  const breadth = breadthOf(level) / Math.sqrt(variance);
  return {
    bbox: [box.x, box.y, box.width, box.height],
    blur: rounded((Math.sqrt(variance) * box.width) / cells.width, 3),
    anisotropy: rounded(Math.sqrt((variance + spread) / (variance - spread)), 3),
    breadth: rounded(breadth, 2),
    misfit: rounded(misfit, 2),
    sure: breadth >= SURE.breadth && misfit < SURE.misfit,
  };
}

export function drawContacts(traces: Traces, recoveries: Recovery[]): Segmentation {
  const mask = blankMask(traces.image);
  for (const [index, recovery] of recoveries.entries()) paintContact(mask, traces, recovery, index);
  return { mask, diagnostics: { fits: recoveries.map(describeFit) } };
}
