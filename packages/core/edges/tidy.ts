import type { Mask } from "../image/image.ts";
import { findPatches, type Patch, paintPatch } from "../image/patches.ts";
import { clamp } from "../numeric/statistics.ts";
import type { Surface } from "./surface.ts";

/** The share of the threshold by which an edge must rise above the ground nearby. */
const PROMINENT = 0.8;
const RING_X = [1, 1, 0, -1, -1, -1, 0, 1];
const RING_Y = [0, -1, -1, -1, 0, 1, 1, 1];

function pixelsOf({ runs }: Patch): number[] {
  const pixels: number[] = [];
  for (let i = 0; i < runs.length; i += 2) for (let at = runs[i]; at < runs[i + 1]; at++) pixels.push(at);
  return pixels;
}

/** Whether the pixel fills a corner, and its neighbours stay joined without it (Yokoi's connectivity number is 1). */
function isSpare({ width, values }: Mask, at: number): boolean {
  const set = (place: number): boolean => values[at + RING_Y[place] * width + RING_X[place]] > 0;
  let [corner, pieces] = [false, 0];
  for (let side = 0; side < 8; side += 2) {
    const next = set((side + 2) % 8);
    corner ||= set(side) && next;
    if (!set(side) && (set(side + 1) || next)) pieces++;
  }
  return corner && pieces === 1;
}

/** How far the slope rises above that of the ground nearby. Ripples on an even ramp are steep, but do not rise. */
function prominence({ width, height, slope, sigma }: Surface, at: number): number {
  const [x, y, reach] = [at % width, Math.floor(at / width), Math.ceil(1 + 3 * sigma)];
  // Smoothing flattens a ramp at the border, so the ground is not taken from there.
  const inside = (place: number, length: number): number => {
    const margin = Math.min(reach, length >> 2);
    return clamp(place, margin, length - 1 - margin);
  };
  const near = (dx: number, dy: number): number => slope[inside(y + dy, height) * width + inside(x + dx, width)];
  return slope[at] - Math.min(near(-reach, 0), near(reach, 0), near(0, -reach), near(0, reach));
}

/** Drops the stray chains, which are short or nowhere steep, and thins the rest to one pixel, at 255. Works in place. */
export function tidyEdges(edges: Mask, surface: Surface, steep: number): Mask {
  const { slope, bend, sigma } = surface;
  for (const chain of findPatches(edges)) {
    const pixels = pixelsOf(chain);
    const kept =
      pixels.length >= Math.max(4, 4 * sigma) &&
      pixels.some((at) => slope[at] > steep && prominence(surface, at) > PROMINENT * steep);
    paintPatch(edges, chain, kept ? 255 : 0);
    if (!kept) continue;
    // The pixel that bends more is the farther from the edge, and goes first.
    const spare = pixels.filter((at) => isSpare(edges, at)).sort((a, b) => Math.abs(bend[b]) - Math.abs(bend[a]));
    for (const at of spare) if (isSpare(edges, at)) edges.values[at] = 0;
  }
  return edges;
}
