import type { Mask } from "./image.ts";

export type Point = readonly [x: number, y: number];
export type Polygon = readonly Point[];

/** Sets the pixels whose centres lie inside the polygon. Pixel (x, y) covers x..x+1 and y..y+1. */
export function paintPolygon({ width, height, values }: Mask, polygon: Polygon, value: number): void {
  for (let y = 0; y < height; y++) {
    const crossings: number[] = [];
    polygon.forEach(([x0, y0], corner) => {
      const [x1, y1] = polygon[(corner + 1) % polygon.length];
      if (y0 <= y + 0.5 === y1 <= y + 0.5) return;
      const x = x0 + ((y + 0.5 - y0) * (x1 - x0)) / (y1 - y0);
      crossings.push(Math.min(Math.max(Math.ceil(x - 0.5), 0), width));
    });
    crossings.sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2)
      values.fill(value, y * width + crossings[i], y * width + crossings[i + 1]);
  }
}
