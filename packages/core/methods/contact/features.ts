import { blur, filter, gaussianTaps } from "../../image/blur.ts";
import { type Box, blankImage, type Image, type Size } from "../../image/image.ts";
import { averageOnto } from "../../image/resample.ts";
import { clamp, robustDeviation } from "../../numeric/statistics.ts";
import type { Group } from "./groups.ts";
import { ownerAt, type Traces } from "./split.ts";
import { T } from "./tuning.ts";

/** One group on a grid so coarse that its blur is under two cells wide, with its peak at 1. */
export interface Grid extends Size {
  data: Float32Array;
  /** One over the variance of each cell; 0 where nothing is known. */
  weight: Float32Array;
  /** The pixels of the frame that the grid stands for, and the cells that they fill. */
  box: Box;
  cells: Box;
  /** First guesses. */
  blur: number;
  gain: number;
  /** 1 for patches that are all blur, falling to 0 for those with a plateau. */
  smallness: number;
}

/** Cells added where the frame ends, for the part of a trace that lies outside it. */
const BEYOND_FRAME = 3;
/** Columns without heat at the end of each row, so that filters can run over the grid as one long line. */
export const GUTTER = 4;

/** The deviation that white noise would need to disturb the grid as much at the blur's own scale: grain counts too. */
function noiseAtScale(grid: Image, bare: Uint8Array, sigma: number): number {
  const { values } = grid;
  const fine = blur(grid, 0.7).values;
  const rough = filter({ ...grid, values: fine }, gaussianTaps(sigma * 0.6)).values;
  const samples: number[] = [];
  for (let at = 0; at < values.length; at++) if (bare[at]) samples.push(fine[at] - rough[at]);
  const [a, b] = [0.49, 0.49 + (sigma * 0.6) ** 2];
  const gainOnWhite = Math.sqrt((1 / (2 * a) + 1 / (2 * b) - 2 / (a + b)) / (2 * Math.PI));
  return samples.length < 20 ? 0 : robustDeviation(new Float32Array(samples)) / gainOnWhite;
}

function gridOf(traces: Traces, group: Group, index: number): Grid {
  const { image, owners, valid, floor } = traces;
  const [scaleX, scaleY] = [image.width / owners.width, image.height / owners.height];
  const [x, y] = [Math.round(group.box.x * scaleX), Math.round(group.box.y * scaleY)];
  const right = Math.round((group.box.x + group.box.width) * scaleX);
  const bottom = Math.round((group.box.y + group.box.height) * scaleY);
  const box = { x, y, width: right - x, height: bottom - y };

  const smallness = Math.min(Math.exp(-(group.thickness - T.q1) / T.qScale), 1);
  const small2 = Math.min(Math.exp(-(group.thickness - T.q2) / T.qScale2), 1);
  const extra = Math.min(T.gainSmall * small2 * (group.edgeWidth / 2) ** T.gainAge * (50 * traces.unevenness / group.peak) ** T.gainFaint, 2);
  const blurPixels = group.edgeWidth * scaleX * (T.wider + T.widerSmall * smallness + T.widerGain * extra);
  const shrink = Math.max(1, blurPixels / T.cell, Math.sqrt((box.width * box.height) / T.maxCells));
  const size = { width: Math.ceil(box.width / shrink), height: Math.ceil(box.height / shrink) };
  const small = averageOnto(image, box, size);
  const known = valid && averageOnto({ ...image, values: new Float32Array(valid) }, box, size);

  const [left, top, after, below] = [x === 0, y === 0, right === image.width, bottom === image.height].map(
    (atBorder) => (atBorder ? BEYOND_FRAME : 0),
  );
  const width = 4 * Math.ceil((left + size.width + after + GUTTER) / 4);
  const height = top + size.height + below;
  const data = blankImage({ width, height });
  const weight = new Float32Array(width * height);
  const bare = new Uint8Array(weight.length);
  for (let row = 0, at = 0; row < height; row++) {
    const j = clamp(row - top, 0, size.height - 1);
    for (let column = 0; column < width; column++, at++) {
      const i = clamp(column - left, 0, size.width - 1);
      const owner = ownerAt(
        traces,
        x + ((i + 0.5) * box.width) / size.width,
        y + ((j + 0.5) * box.height) / size.height,
      );
      if (owner !== 0 && owner !== index + 1) continue;
      data.values[at] = (group.sign * (small.values[j * size.width + i] - floor)) / group.peak;
      if (j !== row - top || i !== column - left) continue;
      weight[at] = known ? known.values[j * size.width + i] : 1;
      bare[at] = Number(weight[at] > 0.9 && (owner === 0 || data.values[at] < 0.05));
    }
  }
  const sigma = clamp((blurPixels * size.width) / box.width, 0.7, 3);
  const precision = 1 / ((T.noiseK * noiseAtScale(data, bare, sigma)) ** 2 + T.modelError ** 2);
  return {
    width,
    height,
    data: data.values,
    weight: weight.map((share) => share * precision),
    box,
    cells: { x: left, y: top, ...size },
    blur: sigma,
    gain: T.gainBase + extra,
    smallness,
  };
}

export function shrinkGroups(traces: Traces): Grid[] {
  return traces.groups.map((group, index) => gridOf(traces, group, index));
}
