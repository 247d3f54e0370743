import type { Mask } from "../image/image.ts";
import type { Patch } from "../image/patches.ts";
import type { Point, Polygon } from "../image/polygon.ts";

/**
 * A patch's outer ring and then its holes. Rings run along the pixels' edges with the patch on their right,
 * so they enclose its pixels exactly.
 */
export type Outline = Polygon[];

/** Gives the outline of a patch of this mask, once for each patch. */
export function outlineTracer({ width, height, values }: Mask): (patch: Patch) => Outline {
  const leftEdgeTraced = new Uint8Array(values.length);
  const holds = (x: number, y: number, value: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && values[y * width + x] === value;

  /** Sets off up the left edge of a pixel. */
  function traceRing(start: number): Polygon {
    const value = values[start];
    const corners: Point[] = [];
    let x = start % width;
    let y = (start - x) / width + 1;
    let dx = 0;
    let dy = -1;
    while (dy !== -1 || !leftEdgeTraced[(y - 1) * width + x]) {
      if (dy === -1) leftEdgeTraced[(y - 1) * width + x] = 1;
      x += dx;
      y += dy;
      // Trying the left first keeps pixels that touch at a corner in one ring.
      let turn = -1;
      if (!holds(x + ((dx + dy - 1) >> 1), y + ((dy - dx - 1) >> 1), value)) {
        if (holds(x + ((dx - dy - 1) >> 1), y + ((dy + dx - 1) >> 1), value)) continue;
        turn = 1;
      }
      corners.push([x, y]);
      const turnedX = (-turn * dy) | 0;
      dy = (turn * dx) | 0;
      dx = turnedX;
    }
    return corners;
  }

  return ({ runs }) => {
    const rings: Polygon[] = [];
    for (let i = 0; i < runs.length; i += 2) if (!leftEdgeTraced[runs[i]]) rings.push(traceRing(runs[i]));
    return rings;
  };
}

const edgeLength = (from: Point, to: Point): number => Math.abs(to[0] - from[0] + to[1] - from[1]);

/**
 * The length of the curve that a ring stands for; the staircase itself is up to 41% longer.
 * A corner beside an edge of one pixel is a stair, and is cut from the middle of one edge to the middle of the next.
 */
export function ringLength(ring: Polygon): number {
  let twice = 0;
  let before = edgeLength(ring[ring.length - 1], ring[0]);
  for (let corner = 0; corner < ring.length; corner++) {
    const after = edgeLength(ring[corner], ring[(corner + 1) % ring.length]);
    twice += before > 1 && after > 1 ? before + after : Math.sqrt(before * before + after * after);
    before = after;
  }
  return twice / 2;
}
