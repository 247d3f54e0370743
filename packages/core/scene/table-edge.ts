import type { Image } from "../image/image.ts";
import { sampleAt } from "../image/resample.ts";
import { median, quantile, robustDeviation } from "../numeric/statistics.ts";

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
const HALF_WIDTH = 1.5;
const SAMPLES = 24;
const MOST_CROSSINGS = 8;

/** The rise across a line at a point, less what the surface's slope on either side accounts for. */
function stepAcross(image: Image, x: number, y: number, normalX: number, normalY: number): number {
  const at = (distance: number): number => sampleAt(image, x + distance * normalX, y + distance * normalY);
  return 2 * (at(HALF_WIDTH) - at(-HALF_WIDTH)) - (at(2 * HALF_WIDTH) - at(-2 * HALF_WIDTH));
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
  const usual = robustDeviation(rises);
  const size = (i: number): number => Math.abs(rises[(i + rises.length) % rises.length]);
  const peaks = [...walk.keys()].filter((i) => size(i) > 4 * usual && size(i) >= size(i - 1) && size(i) > size(i + 1));
  const crossings = peaks.sort((a, b) => size(b) - size(a)).slice(0, MOST_CROSSINGS);
  return { crossings: crossings.map((i) => walk[i]), usual };
}

/** Whether the smaller side keeps the level that the step leads to, as a floor does and a bar's far side does not. */
function staysLevel(image: Image, { x, y, normalX, normalY, step }: TableEdge): boolean {
  const sides: number[][] = [[], []];
  for (let row = 0; row < image.height; row += 2) {
    for (let column = 0; column < image.width; column += 2) {
      const distance = (column - x) * normalX + (row - y) * normalY;
      if (Math.abs(distance) > HALF_WIDTH) sides[Number(distance > 0)].push(image.values[row * image.width + column]);
    }
  }
  const smaller = sides[Number(sides[1].length < sides[0].length)];
  const jump = median(sides[1]) - median(sides[0]);
  return jump / step > 0.3 || quantile(smaller, 0.9) - quantile(smaller, 0.1) < 0.5 * Math.abs(step);
}

/** Where the surface ends in a straight line and something at another temperature begins. */
export function findTableEdge(image: Image): TableEdge | undefined {
  const { crossings, usual } = borderCrossings(image);
  let best: TableEdge | undefined;
  let longest = Math.min(image.width, image.height) / 4;
  crossings.forEach(([x, y], first) => {
    for (const [endX, endY] of crossings.slice(first + 1)) {
      const length = Math.hypot(endX - x, endY - y);
      if (length <= longest) continue;
      const [normalX, normalY] = [(y - endY) / length, (endX - x) / length];
      const steps = Array.from({ length: SAMPLES }, (_, i) => {
        const along = (i + 0.5) / SAMPLES;
        return stepAcross(image, x + along * (endX - x), y + along * (endY - y), normalX, normalY);
      });
      const step = median(steps);
      const agreeing = steps.filter((each) => Math.abs(each / step - 1) < 0.4).length;
      const edge = { x, y, normalX, normalY, step };
      if (Math.abs(step) > 5 * usual && agreeing >= 0.7 * SAMPLES && staysLevel(image, edge))
        [best, longest] = [edge, length];
    }
  });
  return best;
}

/** Takes the step out of the image, in place, and bridges the strip along it. `coarse` is where the edge was found. */
export function removeTableEdge(image: Image, coarse: Image, edge: TableEdge): void {
  const [scaleX, scaleY] = [coarse.width / image.width, coarse.height / image.height];
  const reach = HALF_WIDTH + 0.5;
  for (let row = 0; row < image.height; row++) {
    const y = (row + 0.5) * scaleY - 0.5;
    for (let column = 0; column < image.width; column++) {
      const x = (column + 0.5) * scaleX - 0.5;
      const distance = (x - edge.x) * edge.normalX + (y - edge.y) * edge.normalY;
      if (distance >= reach) image.values[row * image.width + column] -= edge.step;
      else if (distance > -reach) {
        const shores = [-reach, reach].map((side) => {
          const [shoreX, shoreY] = [x + (side - distance) * edge.normalX, y + (side - distance) * edge.normalY];
          const inside =
            shoreX >= -0.5 && shoreY >= -0.5 && shoreX <= coarse.width - 0.5 && shoreY <= coarse.height - 0.5;
          const value = sampleAt(coarse, shoreX, shoreY) - (side > 0 ? edge.step : 0);
          return { value, weight: inside ? reach + Math.sign(side) * distance : 1e-6 };
        });
        const [near, far] = shores;
        image.values[row * image.width + column] =
          (near.value * near.weight + far.value * far.weight) / (near.weight + far.weight);
      }
    }
  }
}
