import { blankMask, enclosingBox, type Mask } from "../image/image.ts";
import { findPatches, type Patch } from "../image/patches.ts";
import type { Point, Polygon } from "../image/polygon.ts";
import { type Outline, outlineTracer } from "../targets/outline.ts";
import { sideMiddles, smoothOutline } from "./outline.ts";

/** A patch under this share of the largest is a speck, and would only put a spike on the outline. */
const SPECK = 0.004;
/** A hole whose rim is under this share of the outer rim is ignored. */
const PINHOLE = 0.04;
const MOST_PATCHES = 32;
/** A bridge's radius, in square roots of the smaller patch's area. */
const BRIDGE = 0.3;
/** A patch is tied to the largest, or to one this many times its size: a toe to the sole, and not to the next toe. */
const LARGER = 3;
/** How many points of each patch's outline are tried as ends of a bridge. */
const LANDINGS = 96;

interface Bridge {
  from: Point;
  to: Point;
  length: number;
}

/** The patches on a mask of their own with a clear margin, and where that mask's corner lies in the frame. */
function drawPatches(patches: Patch[], frameWidth: number, margin: number): { mask: Mask; left: number; top: number } {
  const box = enclosingBox(patches);
  const [left, top] = [box.x - margin, box.y - margin];
  const mask = blankMask({ width: box.width + 2 * margin, height: box.height + 2 * margin });
  for (const { runs } of patches) {
    for (let i = 0; i < runs.length; i += 2) {
      const start = (Math.floor(runs[i] / frameWidth) - top) * mask.width + (runs[i] % frameWidth) - left;
      mask.values.fill(1, start, start + runs[i + 1] - runs[i]);
    }
  }
  return { mask, left, top };
}

function ringsOf(mask: Mask): Polygon[] {
  return outlineTracer(mask)(findPatches(mask)[0]);
}

function landings(patch: Patch, frameWidth: number): Point[] {
  const { mask, left, top } = drawPatches([patch], frameWidth, 0);
  const outline = sideMiddles(ringsOf(mask)[0]);
  const step = Math.ceil(outline.length / LANDINGS);
  return outline.filter((_, i) => i % step === 0).map(([x, y]) => [x + left - 0.5, y + top - 0.5]);
}

function shortestBridge(starts: Point[], ends: Point[]): Bridge {
  let best: Bridge = { from: starts[0], to: ends[0], length: Infinity };
  for (const from of starts) {
    for (const to of ends) {
      const length = Math.sqrt((from[0] - to[0]) ** 2 + (from[1] - to[1]) ** 2);
      if (length < best.length) best = { from, to, length };
    }
  }
  return best;
}

function paintBridge(
  { width, values }: Mask,
  { from, to, length }: Bridge,
  radius: number,
  left: number,
  top: number,
): void {
  const steps = Math.ceil((2 * length) / radius);
  for (let step = 0; step <= steps; step++) {
    const x = from[0] + ((to[0] - from[0]) * step) / steps - left;
    const y = from[1] + ((to[1] - from[1]) * step) / steps - top;
    for (let row = Math.ceil(y - radius); row < y + radius; row++) {
      const half = Math.sqrt(Math.max(radius ** 2 - (row - y) ** 2, 0));
      values.fill(1, row * width + Math.ceil(x - half), row * width + Math.floor(x + half) + 1);
    }
  }
}

/**
 * One outline around all the patches of a target. Each is tied to the nearest larger one by a bridge of about
 * its own thickness: unlike a morphological closing, that restores a finger without filling the gaps between fingers.
 */
export function outlineOfPatches(group: Patch[], frameWidth: number): Outline {
  const sorted = group.toSorted((a, b) => b.area - a.area);
  const patches = sorted.filter(({ area }) => area >= SPECK * sorted[0].area).slice(0, MOST_PATCHES);
  const radii = patches.map(({ area }) => Math.max(Math.sqrt(area) * BRIDGE, 1.5));
  const { mask, left, top } = drawPatches(patches, frameWidth, Math.ceil(radii[1] ?? 0) + 2);
  const shores = patches.length > 1 ? patches.map((patch) => landings(patch, frameWidth)) : [];
  for (let i = 1; i < patches.length; i++) {
    const larger = shores.filter((_, j) => j === 0 || patches[j].area > LARGER * patches[i].area);
    paintBridge(mask, shortestBridge(shores[i], larger.flat()), radii[i], left, top);
  }
  const [outer, ...holes] = ringsOf(mask).map(sideMiddles);
  const wide = holes.filter((hole) => hole.length > PINHOLE * outer.length).sort((a, b) => b.length - a.length);
  return [outer, ...wide.slice(0, MOST_PATCHES)].map(smoothOutline);
}
