import { type Box, blankMask, growBox, type Image, type Mask, type Size } from "../../core/image/image.ts";
import { findPatches, type Patch } from "../../core/image/patches.ts";
import type { Pixels } from "../codec.ts";
import { chroma, luma } from "./grey.ts";
import { DOUBTFUL, FOREIGN } from "./palette.ts";

const WARM_POSITION = 175;

/** What is known of each pixel of an inverted picture. */
interface Evidence {
  positions: Image;
  misses: Uint8Array;
  white: Mask;
}

/** A patch that may have been drawn on the picture. */
interface Mark extends Patch {
  /** The shares of its pixels that are white, and that are of no palette colour. */
  white: number;
  foreign: number;
  /** The share of the pixels around it that are warm. */
  warmRim: number;
  /** Made of strokes, and not a filled spot. */
  isThin: boolean;
}

function findWhite(pixels: Pixels): Mask {
  const { channels, data } = pixels;
  const white = blankMask(pixels);
  for (let i = 0, at = 0; i < white.values.length; i++, at += channels) {
    const isLight = luma(data[at], data[at + 1], data[at + 2]) > 185;
    if (isLight && chroma(data[at], data[at + 1], data[at + 2]) < 70) white.values[i] = 1;
  }
  return white;
}

function marginOf({ width, height }: Size): number {
  return Math.max(width, height) / 8;
}

function isInMargin({ x, y, width, height }: Box, picture: Size): boolean {
  return Math.min(x + width, y + height, picture.width - x, picture.height - y) < marginOf(picture);
}

function markOf(patch: Patch, within: Mask, { positions, misses, white }: Evidence): Mark {
  const { runs, area } = patch;
  // Where text is likely, look past a letter's own soft edge.
  const reach = isInMargin(patch, within) ? 2 : 1;
  const neighbours = [-1, 1, -within.width, within.width];
  let [whites, foreign, rim, warmRim] = [0, 0, 0, 0];
  for (let run = 0; run < runs.length; run += 2) {
    for (let i = runs[run]; i < runs[run + 1]; i++) {
      whites += white.values[i];
      if (misses[i] > FOREIGN) foreign++;
      for (const step of neighbours) {
        if (within.values[i + step] !== 0) continue;
        rim++;
        const beyond = i + reach * step;
        if (positions.values[beyond] > WARM_POSITION && misses[beyond] <= DOUBTFUL) warmRim++;
      }
    }
  }
  const stroke = Math.max(within.width, within.height) / 120 + 1;
  const isSpot = whites > 0.65 * patch.width * patch.height && patch.height < 2.5 * patch.width;
  return {
    ...patch,
    white: whites / area,
    foreign: foreign / area,
    warmRim: warmRim / rim,
    isThin: area < stroke * rim && !isSpot,
  };
}

function findMarks(within: Mask, evidence: Evidence): Mark[] {
  return findPatches(within).map((patch) => markOf(patch, within, evidence));
}

/** Real heat reaches white through the warm colours, where ink jumps there. */
function isDrawn({ warmRim, foreign }: Mark): boolean {
  return warmRim <= 0.5 || foreign >= 0.2;
}

/** Thin, much cooler lines across a white-hot area: the coloured crosshair that a camera puts on the hottest point. */
function findCrosshairs({ positions, white }: Evidence): Patch[] {
  const reach = Math.ceil(marginOf(white) / 12);
  const liesAcross = (i: number, step: number): boolean => white.values[i - step] === 1 && white.values[i + step] === 1;
  const lines = blankMask(white);
  for (let i = 0; i < lines.values.length; i++) {
    const isCrossing = liesAcross(i, reach) || liesAcross(i, reach * white.width);
    if (isCrossing && positions.values[i] < WARM_POSITION - 25) lines.values[i] = 1;
  }
  return findPatches(lines);
}

/** Small marks of a foreign colour with heat all round them, which a hot spot's discoloured rim never has. */
function findLabels(evidence: Evidence): Mark[] {
  const { white, misses } = evidence;
  const foreign = blankMask(white);
  for (let i = 0; i < misses.length; i++) if (misses[i] > DOUBTFUL && !white.values[i]) foreign.values[i] = 1;
  return findMarks(foreign, evidence).filter(
    ({ width, height, warmRim }) =>
      warmRim > 0.5 && Math.min(width, height) >= 5 && Math.max(width, height) < marginOf(white),
  );
}

function findLetters(evidence: Evidence): Mark[] {
  return findMarks(evidence.white, evidence)
    .filter(isDrawn)
    .filter((mark) => mark.isThin && mark.height >= 5 && mark.height < marginOf(evidence.white));
}

/** Whatever was drawn besides white text: crosshairs, icons and the shaded panels behind text. */
function findOtherInk(evidence: Evidence): Patch[] {
  const { white, misses } = evidence;
  const suspect = { ...white, values: white.values.slice() };
  for (let i = 0; i < misses.length; i++) if (misses[i] > DOUBTFUL) suspect.values[i] = 1;
  const others = findMarks(suspect, evidence)
    .filter(isDrawn)
    .filter((mark) =>
      isInMargin(mark, white) ? mark.white + mark.foreign > 0 : mark.isThin && (mark.white > 0.1 || mark.foreign > 0.3),
    );
  return [...others, ...findLabels(evidence), ...findCrosshairs(evidence)];
}

function erase({ width, values }: Image, box: Box): void {
  for (let y = box.y; y < box.y + box.height; y++) {
    values.fill(Number.NaN, y * width + box.x, y * width + box.x + box.width);
  }
}

/**
 * In place: takes the value from pixels of no palette colour, and from a camera screen's scale bar, text and marks.
 * Without a bar or several letters the picture is no screen, and its small white spots are left as heat.
 */
export function eraseOverlay(pixels: Pixels, positions: Image, misses: Uint8Array, bar?: Box): void {
  const { width } = positions;
  const evidence = { positions, misses, white: findWhite(pixels) };
  const letters = findLetters(evidence);
  const ink = bar || letters.length >= 3 ? [...letters, ...findOtherInk(evidence)] : [];
  const halo = Math.ceil(Math.max(width, positions.height) / 320) + 1;
  if (bar) erase(positions, growBox(bar, 2 * halo + 1, positions));
  for (const { runs } of ink) {
    for (let run = 0; run < runs.length; run += 2) {
      const box = {
        x: runs[run] % width,
        y: Math.floor(runs[run] / width),
        width: runs[run + 1] - runs[run],
        height: 1,
      };
      erase(positions, growBox(box, halo, positions));
    }
  }
  for (let i = 0; i < misses.length; i++) if (misses[i] > FOREIGN) positions.values[i] = Number.NaN;
}
