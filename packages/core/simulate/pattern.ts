import type { Image } from "../image/image.ts";
import type { Random } from "../numeric/random.ts";
import { clamp } from "../numeric/statistics.ts";
import { smoothNoise } from "./surface.ts";

/**
 * The pieces' sides and the seams' width are in millimetres. `stagger` shifts each row by a share of a piece, and
 * `swell` is the kelvins of uneven warmth from below.
 */
export const PATTERNS = {
  keys: { length: 26, breadth: 26, seam: 3, stagger: 0.3, swell: 0.15 },
  tiles: { length: 90, breadth: 90, seam: 4, stagger: 0, swell: 0 },
  planks: { length: 600, breadth: 60, seam: 2.5, stagger: 0.4, swell: 0 },
};

export type PatternName = keyof typeof PATTERNS;

const FIELD_OF_VIEW = 320;
/** How much pieces differ from one another, in kelvin. */
const PIECE_DEVIATION = 0.02;

/** Lays pieces over a surface in kelvin, at any angle. The seams are cooler than the pieces, or one time in four warmer. */
export function addPattern(surface: Image, name: PatternName, random: Random): void {
  const { width, height, values } = surface;
  const { length, breadth, seam, stagger, swell } = PATTERNS[name];
  const millimetresPerPixel = (FIELD_OF_VIEW * random.uniform(0.85, 1.15)) / Math.min(width, height);
  const angle = random.uniform(0, Math.PI);
  const [cos, sin] = [Math.cos(angle) * millimetresPerPixel, Math.sin(angle) * millimetresPerPixel];
  const seamWarmth = random.uniform(0.4, 1) * (random.index(4) === 0 ? 1 : -1);
  const fromBelow = smoothNoise(surface, height / 8, height / 8, random);
  const pieces = new Map<string, number>();
  for (let at = 0; at < values.length; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const row = (cos * y - sin * x) / breadth;
    const column = (cos * x + sin * y) / length + stagger * Math.floor(row);
    const piece = `${Math.floor(row)} ${Math.floor(column)}`;
    const own = pieces.get(piece) ?? PIECE_DEVIATION * random.normal();
    pieces.set(piece, own);
    const toSeam = Math.min(breadth * Math.abs(row - Math.round(row)), length * Math.abs(column - Math.round(column)));
    values[at] +=
      own + swell * fromBelow[at] + seamWarmth * clamp(0.5 + (seam / 2 - toSeam) / millimetresPerPixel, 0, 1);
  }
}
