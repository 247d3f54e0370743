import type { Point, Polygon } from "../image/polygon.ts";
import { deviation, extent, mean } from "../numeric/statistics.ts";

/** The middle of every pixel's side along a ring that follows the pixels' edges. */
export function sideMiddles(ring: Polygon): Point[] {
  const middles: Point[] = [];
  ring.forEach(([x, y], corner) => {
    const [nextX, nextY] = ring[(corner + 1) % ring.length];
    const [dx, dy, length] = [Math.sign(nextX - x), Math.sign(nextY - y), Math.abs(nextX - x + nextY - y)];
    for (let along = 0.5; along < length; along++) middles.push([x + along * dx, y + along * dy]);
  });
  return middles;
}

/** Evens out the pixels' stairs, which would make a slanted side longer than an upright one. */
export function smoothOutline(outline: Polygon): Polygon {
  const count = outline.length;
  return outline.map((_, i) => {
    let [x, y] = [0, 0];
    for (let k = -2; k <= 2; k++) {
      const point = outline[(i + k + count) % count];
      x += ((3 - Math.abs(k)) * point[0]) / 9;
      y += ((3 - Math.abs(k)) * point[1]) / 9;
    }
    return [x, y];
  });
}

/** Points at equal steps along a closed line. */
export interface Ring {
  x: Float64Array;
  y: Float64Array;
}

function evenSteps(outline: Polygon, count: number): Ring {
  const next = (i: number): Point => outline[(i + 1) % outline.length];
  const lengths = outline.map((point, i) => Math.sqrt((next(i)[0] - point[0]) ** 2 + (next(i)[1] - point[1]) ** 2));
  const step = (mean(lengths) * lengths.length) / count;
  const [x, y] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0, side = 0, passed = 0; i < count; i++) {
    while (passed + lengths[side] <= i * step) passed += lengths[side++];
    const share = (i * step - passed) / lengths[side];
    x[i] = outline[side][0] + share * (next(side)[0] - outline[side][0]);
    y[i] = outline[side][1] + share * (next(side)[1] - outline[side][1]);
  }
  return { x, y };
}

/** Starts at the corner farthest from the centre, so that it does not matter where the outline was begun. */
export function resample(outline: Polygon, count: number): Ring {
  const { x, y } = evenSteps(outline, 4 * count);
  const [centreX, centreY] = [mean(x), mean(y)];
  const reaches = outline.map((point) => (point[0] - centreX) ** 2 + (point[1] - centreY) ** 2);
  const start = reaches.indexOf(extent(reaches).max);
  return evenSteps([...outline.slice(start), ...outline.slice(0, start)], count);
}

/** With the points' mean at the origin, and a mean squared radius of 1. */
export function normalise({ x, y }: Ring): Ring {
  const [centreX, centreY, radius] = [mean(x), mean(y), Math.hypot(deviation(x), deviation(y))];
  return { x: x.map((value) => (value - centreX) / radius), y: y.map((value) => (value - centreY) / radius) };
}
