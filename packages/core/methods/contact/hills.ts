import { type Box, boxOf, type Image, type Size } from "../../image/image.ts";
import { quantile } from "../../numeric/statistics.ts";

/** What the smoothed, coarse excess over the surface shows of one patch. Lengths are in its pixels. */
export interface Hill {
  /** 1 for the view's high side, −1 for the other. */
  sign: number;
  peak: number;
  /** The blur that would give a plain step the slopes seen here. */
  edgeWidth: number;
  /** Area over perimeter, in edge widths: least for a dot that is all blur, and twice that for a hand. */
  thickness: number;
  /** The pixels above half its peak, and their box. */
  top: number[];
  box: Box;
}

/** The Gaussian that the coarse excess is smoothed with. */
export const SMOOTHING = 1;
const MOST_HILLS = 256;

/** Fills in the four neighbours of a pixel; at the border the pixel stands in for the one that is missing. */
export function findNeighbours(at: number, { width, height }: Size, neighbours: Int32Array): void {
  const x = at % width;
  neighbours[0] = x > 0 ? at - 1 : at;
  neighbours[1] = x + 1 < width ? at + 1 : at;
  neighbours[2] = at >= width ? at - width : at;
  neighbours[3] = at < width * (height - 1) ? at + width : at;
}

function describeHill(excess: Image, sign: number, top: number[]): Hill {
  const { values } = excess;
  const heights = new Float32Array(top.length);
  const around = new Int32Array(4);
  let slopes = 0;
  let squares = 0;
  let cubes = 0;
  for (let i = 0; i < top.length; i++) {
    findNeighbours(top[i], excess, around);
    const slope =
      Math.sqrt((values[around[1]] - values[around[0]]) ** 2 + (values[around[3]] - values[around[2]]) ** 2) / 2;
    heights[i] = sign * values[top[i]];
    slopes += slope;
    squares += slope * slope;
    cubes += slope * slope * slope;
  }
  const peak = heights[0];
  const plateau = quantile(heights, 0.85);
  // Weighted by its own square, the mean slope is that of the flanks, and noise hardly moves it.
  const steepest = (1.15 * cubes) / squares;
  const seen = plateau / (steepest * Math.sqrt(2 * Math.PI)) || 0;
  // The coarse pixels and the differences add to the width that is seen, as the smoothing does.
  const edgeWidth = Math.min(Math.sqrt(Math.max(seen ** 2 - SMOOTHING ** 2 - 0.4, 0.2)), excess.height / 8);
  // By the co-area formula, the slopes add up to the perimeter times the height that they climb.
  const thickness = (top.length * (plateau - peak / 2)) / (slopes * seen) || 0;
  return { sign, peak, edgeWidth, thickness, top, box: boxOf(top, excess.width) };
}

/** Each summit above `least` that stands at least twice as high as the pass to a higher one, highest first. */
export function findHills(excess: Image, sign: number, least: number): Hill[] {
  const { values } = excess;
  const around = new Int32Array(4);
  const summits: number[] = [];
  for (let at = 0; at < values.length; at++) {
    const level = sign * values[at];
    if (level <= least) continue;
    findNeighbours(at, excess, around);
    let higher = 0;
    for (let k = 0; k < 4; k++) if (sign * values[around[k]] > level) higher++;
    if (higher === 0) summits.push(at);
  }
  summits.sort((a, b) => sign * (values[b] - values[a]));

  const hills: Hill[] = [];
  const reachedFrom = new Int32Array(values.length).fill(-1);
  for (const summit of summits) {
    if (reachedFrom[summit] >= 0 || hills.length === MOST_HILLS) continue;
    const half = (sign * values[summit]) / 2;
    const top = [summit];
    let alone = true;
    reachedFrom[summit] = summit;
    for (let i = 0; i < 4 * top.length; i++) {
      if (i % 4 === 0) findNeighbours(top[i >> 2], excess, around);
      const other = around[i % 4];
      if (sign * values[other] <= half || reachedFrom[other] === summit) continue;
      if (reachedFrom[other] >= 0) {
        alone = false;
        continue;
      }
      reachedFrom[other] = summit;
      top.push(other);
    }
    if (alone) hills.push(describeHill(excess, sign, top));
  }
  return hills;
}
