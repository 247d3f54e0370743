import type { Size } from "../../image/image.ts";
import { clamp } from "../../numeric/statistics.ts";
import { type Candidate, findCandidates } from "./candidates.ts";
import { reliefOf, slopesOf } from "./relief.ts";
import {
  halved,
  type Limits,
  reduced,
  type Searched,
  type Sign,
  sizeWithin,
  validShares,
  withinLimits,
} from "./search.ts";

export interface ObjectSearch {
  /** The grid on which the candidates were found. */
  grid: Size;
  candidates: Candidate[];
}

// In cells.
const USUAL_GRID = 100_000;
const FINEST_GRID = 4_000_000;
const COARSEST_GRID = 4000;
/** The cells that the largest wanted object should cover. */
const CELLS_PER_OBJECT = 200;
/** A typical slope above this is noise that would hide faint outlines. */
const NOISY_SLOPE = 0.025;

/** The first grid to search: small, unless the user asks for objects that would vanish on it. */
export function firstGrid(frame: Size, { maxArea = Infinity }: Limits): Size {
  return sizeWithin(frame, clamp((CELLS_PER_OBJECT * frame.width * frame.height) / maxArea, USUAL_GRID, FINEST_GRID));
}

/** Searches ever coarser grids while noise hides the outlines, or blur leaves none. */
export function findObjects(searched: Searched, grid: Size, limits: Limits, sign: Sign = 1): ObjectSearch {
  const { image, span } = searched;
  const relief = reliefOf(reduced(image, grid), sign);
  const valid = validShares(searched, grid).values;
  const slopes = slopesOf(relief.heights, valid);
  const isLast = valid.length < 4 * COARSEST_GRID;
  const cell = image.values.length / valid.length;
  const isWanted = (area: number, contrast: number): boolean =>
    withinLimits(area * cell, contrast * relief.range * span, limits);
  const candidates = findCandidates(relief, slopes, valid, isWanted);
  if (isLast || (candidates.length > 0 && slopes.typical < NOISY_SLOPE)) return { grid, candidates };
  const coarser = findObjects(searched, halved(grid), limits, sign);
  return coarser.candidates.length > 0 ? coarser : { grid, candidates };
}
