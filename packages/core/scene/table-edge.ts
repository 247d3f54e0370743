import { fillMissing } from "../image/fill.ts";
import type { Image, Size } from "../image/image.ts";
import { sampleAt } from "../image/resample.ts";
import { mean, median, quantile, robustDeviation } from "../numeric/statistics.ts";

/** A straight step from border to border, in the pixels of a coarse image. */
export interface TableEdge {
  x: number;
  y: number;
  /** The unit vector across the edge. */
  normalX: number;
  normalY: number;
  step: number;
}

type Point = [x: number, y: number];

/** The whole step happens within this many coarse pixels of the line. */
const HALF_WIDTH = 2.2;
const SAMPLES = 24;
const MOST_CROSSINGS = 8;

/** The rise across a line at a point, less what the slopes on either side account for. NaN too near the border. */
function stepAcross(image: Image, x: number, y: number, normalX: number, normalY: number): number {
  const [outerLow, low, high, outerHigh] = [-2, -1, 1, 2].map((widths) => {
    const [column, row] = [x + widths * HALF_WIDTH * normalX, y + widths * HALF_WIDTH * normalY];
    const inside = column > -0.5 && row > -0.5 && column < image.width - 0.5 && row < image.height - 0.5;
    return inside ? sampleAt(image, column, row) : Number.NaN;
  });
  return high - low - 2 * mean([low - outerLow, outerHigh - high].filter(Number.isFinite));
}

/** The sharpest steps met on a walk round the border, and the size of an ordinary one. */
function borderCrossings(image: Image): { crossings: Point[]; usual: number } {
  const [right, bottom] = [image.width - 1, image.height - 1];
  const walk: Point[] = [];
  for (let x = 0; x < right; x++) walk.push([x, 0]);
  for (let y = 0; y < bottom; y++) walk.push([right, y]);
  for (let x = right; x > 0; x--) walk.push([x, bottom]);
  for (let y = bottom; y > 0; y--) walk.push([0, y]);
  const values = walk.map(([x, y]) => image.values[y * image.width + x]);
  const rises = Float32Array.from(values, (_, i) => values[(i + 1) % values.length] - values[(i || values.length) - 1]);
  // Grain shows only along the sides that it runs into.
  const alongSide = (level: boolean): Float32Array => rises.filter((_, i) => (walk[i][1] % bottom === 0) === level);
  const usual = Math.max(robustDeviation(alongSide(true)), robustDeviation(alongSide(false)));
  const size = (i: number): number => Math.abs(rises[(i + rises.length) % rises.length]);
  const peaks = [...walk.keys()].filter((i) => size(i) > 4 * usual && size(i) >= size(i - 1) && size(i) > size(i + 1));
  const crossings = peaks.sort((a, b) => size(b) - size(a)).slice(0, MOST_CROSSINGS);
  return { crossings: crossings.map((i) => walk[i]), usual };
}

/** Whether a parallel line steps back again, which makes the edge one side of a bar lying across the frame. */
function stepsBack(image: Image, { x, y, normalX, normalY, step }: TableEdge): boolean {
  const strips = new Map<number, number[]>();
  for (let row = 0; row < image.height; row++) {
    for (let column = row % 2; column < image.width; column += 2) {
      const strip = Math.floor(((column - x) * normalX + (row - y) * normalY) / 2);
      const levels = strips.get(strip) ?? [];
      levels.push(image.values[row * image.width + column] / step);
      strips.set(strip, levels);
    }
  }
  return [...strips].some(([strip, levels]) => {
    const beyond = strips.get(strip + 3) ?? [];
    return Math.min(levels.length, beyond.length) >= SAMPLES && quantile(levels, 0.1) - quantile(beyond, 0.9) > 0.5;
  });
}

/** Where the surface ends in a straight line and something at another temperature begins. */
export function findTableEdge(image: Image): TableEdge | undefined {
  const { crossings, usual } = borderCrossings(image);
  let best: TableEdge | undefined;
  let longest = Math.max(Math.min(image.width, image.height) / 5, 5 * HALF_WIDTH);
  crossings.forEach(([x, y], first) => {
    for (const [endX, endY] of crossings.slice(first + 1)) {
      const length = Math.hypot(endX - x, endY - y);
      if (length <= longest) continue;
      const [normalX, normalY] = [(y - endY) / length, (endX - x) / length];
      const steps = Array.from({ length: SAMPLES }, (_, i) => {
        const along = (i + 0.5) / SAMPLES;
        return stepAcross(image, x + along * (endX - x), y + along * (endY - y), normalX, normalY);
      }).filter(Number.isFinite);
      const step = median(steps);
      const agreeing = steps.filter((each) => Math.abs(each / step - 1) < 0.4).length;
      const edge = { x, y, normalX, normalY, step };
      if (
        Math.abs(step) > 5 * usual &&
        agreeing >= Math.max(0.7 * steps.length, SAMPLES / 4) &&
        !stepsBack(image, edge)
      )
        [best, longest] = [edge, length];
    }
  });
  return best;
}

/** Takes the step out of an image of the coarse one's scene, in place, and gives the strip along it other values. */
function undoStep(image: Image, coarse: Size, edge: TableEdge, inStrip: (x: number, y: number) => number): void {
  const [scaleX, scaleY] = [coarse.width / image.width, coarse.height / image.height];
  for (let row = 0; row < image.height; row++) {
    const y = (row + 0.5) * scaleY - 0.5;
    for (let column = 0; column < image.width; column++) {
      const x = (column + 0.5) * scaleX - 0.5;
      const distance = (x - edge.x) * edge.normalX + (y - edge.y) * edge.normalY;
      if (distance >= HALF_WIDTH) image.values[row * image.width + column] -= edge.step;
      else if (distance > -HALF_WIDTH) image.values[row * image.width + column] = inStrip(x, y);
    }
  }
}

/** Removes an edge that was found in `coarse` from the image, in place, and gives the coarse image without it. */
export function removeTableEdge(image: Image, coarse: Image, edge: TableEdge): Image {
  undoStep(coarse, coarse, edge, () => Number.NaN);
  const bridged = fillMissing(coarse);
  undoStep(image, coarse, edge, (x, y) => sampleAt(bridged, x, y));
  return bridged;
}
