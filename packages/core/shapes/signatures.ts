import type { Ring } from "./outline.ts";

/** A number for each point of a ring, which moving, turning or mirroring the shape does not change. */
export type Signature = Float64Array;

type Measure = (aheadX: number, aheadY: number, behindX: number, behindY: number) => number;

/** A signature made from the steps to the points `span` ahead and `span` behind. */
function fromNeighbours(measure: Measure): (ring: Ring, span: number) => Signature {
  return ({ x, y }, span) =>
    x.map((_, i) => {
      const [ahead, behind] = [(i + span) % x.length, (i + x.length - span) % x.length];
      return measure(x[ahead] - x[i], y[ahead] - y[i], x[behind] - x[i], y[behind] - y[i]);
    });
}

export function radii({ x, y }: Ring): Signature {
  return x.map((_, i) => Math.sqrt(x[i] ** 2 + y[i] ** 2));
}

export const chords = fromNeighbours((ax, ay) => Math.sqrt(ax * ax + ay * ay));

/** Twice the triangle's area: positive where the outline is convex. */
export const triangleAreas = fromNeighbours((ax, ay, bx, by) => ax * by - ay * bx);

/** The same triangle's height over its base. */
export const heights = fromNeighbours(
  (ax, ay, bx, by) => (ax * by - ay * bx) / (Math.sqrt((ax - bx) ** 2 + (ay - by) ** 2) + 1e-9),
);

/** How far the outline turns, in radians. */
export const turns = fromNeighbours((ax, ay, bx, by) => Math.atan2(ax * by - ay * bx, -ax * bx - ay * by));
