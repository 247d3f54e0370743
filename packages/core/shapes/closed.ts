import { squaredDistances } from "../image/distance.ts";
import { blankMask, type Mask } from "../image/image.ts";
import { findPatches } from "../image/patches.ts";
import { type Polygon, paintPolygon } from "../image/polygon.ts";
import { extent } from "../numeric/statistics.ts";
import { outlineTracer } from "../targets/outline.ts";
import { type Ring, sideMiddles, smoothOutline } from "./outline.ts";

/** The drawing's pixels for each unit of the ring, and the radius of the closing disc in them. */
const SCALE = 32;
const RADIUS = 8;

/** Turned to have the first point on the x axis, so that the grid meets a turned shape in the same way. */
function draw({ x, y }: Ring): Mask {
  const [cos, sin] = [x[0], y[0]].map((part) => (SCALE * part) / Math.hypot(x[0], y[0]));
  const [across, down] = [x.map((_, i) => cos * x[i] + sin * y[i]), x.map((_, i) => cos * y[i] - sin * x[i])];
  const [[left, right], [top, bottom]] = [across, down]
    .map(extent)
    .map(({ min, max }) => [Math.floor(min) - RADIUS - 2, Math.ceil(max) + RADIUS + 2]);
  const mask = blankMask({ width: right - left, height: bottom - top });
  // The shift keeps the first point off the line between two rows.
  const corners = Array.from(across, (value, i) => [value - left, down[i] - top + 0.5] as const);
  paintPolygon(mask, corners, 1);
  // A part thinner than a pixel covers no pixel's centre.
  for (const [column, row] of corners) mask.values[Math.floor(row) * mask.width + Math.floor(column)] = 1;
  return mask;
}

/** The pixels farther than the radius from all of the mask's. */
function beyond(mask: Mask): Mask {
  const distances = squaredDistances(mask).values;
  const far = blankMask(mask);
  for (let at = 0; at < distances.length; at++) if (distances[at] > RADIUS ** 2) far.values[at] = 1;
  return far;
}

/** The outline with its narrow gaps filled. It stays the same as toes run together, or as slits heal with age. */
export function closedOutline(ring: Ring): Polygon {
  const closed = beyond(beyond(draw(ring)));
  const [largest] = findPatches(closed).sort((a, b) => b.area - a.area);
  return smoothOutline(sideMiddles(outlineTracer(closed)(largest)[0]));
}
