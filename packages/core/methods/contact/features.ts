import { blur } from "../../image/blur.ts";
import { type Box, blankImage, type Image, type Size } from "../../image/image.ts";
import { averageOnto } from "../../image/resample.ts";
import { clamp, robustDeviation } from "../../numeric/statistics.ts";
import { guessBlurAndGain, guessLevel } from "./guess.ts";
import { ownerAt, type Traces } from "./split.ts";

/** One group on a grid so coarse that its blur is little more than a cell wide, with its peak at 1. */
export interface Grid extends Size {
  data: Float32Array;
  /** One over the variance of each cell; 0 where nothing is known. */
  weight: Float32Array;
  /** The pixels of the frame that the grid stands for, and the cells that they fill. */
  box: Box;
  cells: Box;
  /** Where the fit starts. The blur is in cells. */
  start: { level: Float32Array; blur: number; gain: number };
}

const BLUR_CELLS = 1.34;
const MOST_CELLS = 40_000;
/** Cells added where the frame ends, for the part of a trace that lies outside it. */
const BEYOND_FRAME = 3;
/** Columns without heat at the end of each row, so that filters can run over the grid as one long line. */
export const GUTTER = 4;
/** What the model leaves unexplained even without noise, as a share of the peak. */
const MODEL_ERROR = 0.013;
const NOISE_SHARE = 0.73;

/** The deviation that white noise would need to disturb the bare cells as much at the blur's scale. Grain counts too. */
function noiseAtScale(data: Image, bare: number[], sigma: number): number {
  if (bare.length < 20) return 0;
  const [narrow, wide] = [0.7, Math.hypot(0.7, 0.6 * sigma)];
  const [fine, rough] = [blur(data, narrow).values, blur(data, wide).values];
  const squaredGain = (0.5 / narrow ** 2 + 0.5 / wide ** 2 - 2 / (narrow ** 2 + wide ** 2)) / (2 * Math.PI);
  return robustDeviation(new Float32Array(bare.map((at) => fine[at] - rough[at]))) / Math.sqrt(squaredGain);
}

function inFramePixels({ image, owners }: Traces, coarse: Box): Box {
  const [scaleX, scaleY] = [image.width / owners.width, image.height / owners.height];
  const [x, y] = [Math.round(coarse.x * scaleX), Math.round(coarse.y * scaleY)];
  const width = Math.round((coarse.x + coarse.width) * scaleX) - x;
  return { x, y, width, height: Math.round((coarse.y + coarse.height) * scaleY) - y };
}

function layOut(frame: Size, box: Box, shrink: number): Size & { cells: Box } {
  const atBorders = [box.x === 0, box.y === 0, box.x + box.width === frame.width, box.y + box.height === frame.height];
  const [x, y, after, below] = atBorders.map((atBorder) => (atBorder ? BEYOND_FRAME : 0));
  const cells = { x, y, width: Math.ceil(box.width / shrink), height: Math.ceil(box.height / shrink) };
  return { width: 4 * Math.ceil((x + cells.width + after + GUTTER) / 4), height: y + cells.height + below, cells };
}

function gridOf(traces: Traces, index: number, validShare?: Image): Grid {
  const { image, floor } = traces;
  const group = traces.groups[index];
  const box = inFramePixels(traces, group.box);
  const guess = guessBlurAndGain(group, traces.yardstick);
  const blurPixels = (guess.blur * box.width) / group.box.width;
  const shrink = Math.max(1, blurPixels / BLUR_CELLS, Math.sqrt((box.width * box.height) / MOST_CELLS));
  const { width, height, cells } = layOut(image, box, shrink);
  const seen = averageOnto(image, box, cells).values;
  const known = validShare && averageOnto(validShare, box, cells).values;

  const data = blankImage({ width, height });
  const weight = new Float32Array(width * height);
  const bare: number[] = [];
  for (let row = 0, at = 0; row < height; row++) {
    const j = clamp(row - cells.y, 0, cells.height - 1);
    for (let column = 0; column < width; column++, at++) {
      const i = clamp(column - cells.x, 0, cells.width - 1);
      const owner = ownerAt(
        traces,
        box.x + ((i + 0.5) * box.width) / cells.width,
        box.y + ((j + 0.5) * box.height) / cells.height,
      );
      if (owner !== 0 && owner !== index + 1) continue;
      data.values[at] = (group.sign * (seen[j * cells.width + i] - floor)) / group.peak;
      if (j !== row - cells.y || i !== column - cells.x) continue;
      weight[at] = known ? known[j * cells.width + i] : 1;
      if (weight[at] > 0.9 && (owner === 0 || data.values[at] < 0.05)) bare.push(at);
    }
  }
  const sigma = Math.max((blurPixels * cells.width) / box.width, 0.7);
  const variance = (NOISE_SHARE * noiseAtScale(data, bare, sigma)) ** 2 + MODEL_ERROR ** 2;
  for (let at = 0; at < weight.length; at++) weight[at] /= variance;
  const start = { level: guessLevel(data.values, width, sigma, guess.gain), blur: sigma, gain: guess.gain };
  return { width, height, data: data.values, weight, box, cells, start };
}

export function shrinkGroups(traces: Traces): Grid[] {
  const validShare = traces.valid && { ...traces.image, values: new Float32Array(traces.valid) };
  return traces.groups.map((_, index) => gridOf(traces, index, validShare));
}
