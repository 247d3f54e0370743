import type { Box } from "../../core/image/image.ts";
import { mean } from "../../core/numeric/statistics.ts";
import type { Pixels } from "../codec.ts";
import type { Rgb } from "./palette.ts";

export interface ScaleBar {
  box: Box;
  /** From cold to hot: a bar is hot at its top or at its right end. */
  colours: Rgb[];
}

/** Colour differences are summed over the three channels. */
const [SMOOTH_STEP, FLAT, SHARP_EDGE, LEAST_TRAVEL] = [70, 12, 36, 400];
const SECTIONS = 12;

/** The picture as parallel lines, so that one search serves for upright and for lying bars. */
class Lines {
  readonly count: number;
  readonly length: number;
  private readonly data: Pixels["data"];
  private readonly origin: number;
  private readonly lineStep: number;
  private readonly alongStep: number;
  private readonly upright: boolean;

  constructor({ width, height, channels, data }: Pixels, upright: boolean) {
    const row = width * channels;
    this.data = data;
    this.upright = upright;
    [this.count, this.length] = upright ? [width, height] : [height, width];
    this.origin = upright ? (height - 1) * row : 0;
    this.lineStep = upright ? channels : row;
    this.alongStep = upright ? -row : channels;
  }

  private offset(line: number, along: number): number {
    return this.origin + line * this.lineStep + along * this.alongStep;
  }

  colour(line: number, along: number): Rgb {
    const [red, green, blue] = this.data.subarray(this.offset(line, along));
    return [red, green, blue];
  }

  difference(line: number, along: number, otherLine: number, otherAlong: number): number {
    const { data } = this;
    const a = this.offset(line, along);
    const b = this.offset(otherLine, otherAlong);
    return Math.abs(data[a] - data[b]) + Math.abs(data[a + 1] - data[b + 1]) + Math.abs(data[a + 2] - data[b + 2]);
  }

  box(first: number, last: number, { from, to }: Stretch): Box {
    const [across, along] = [last - first + 1, to - from + 1];
    if (this.upright) return { x: first, y: this.length - 1 - to, width: across, height: along };
    return { x: from, y: first, width: along, height: across };
  }
}

interface Stretch {
  line: number;
  from: number;
  to: number;
}

/** The longest stretch of a line with no sudden change, less any ends of one colour. */
function smoothStretch(lines: Lines, line: number): Stretch {
  let [from, to] = [0, 0];
  for (let along = 1, start = 0; along < lines.length; along++) {
    if (lines.difference(line, along, line, along - 1) > SMOOTH_STEP) start = along;
    else if (along - start > to - from) [from, to] = [start, along];
  }
  const reach = Math.ceil(lines.length / 40);
  while (from + reach < to && lines.difference(line, from, line, from + reach) < FLAT) from++;
  while (to - reach > from && lines.difference(line, to, line, to - reach) < FLAT) to--;
  return { line, from, to };
}

function stopsOf({ from, to }: Stretch): number[] {
  return Array.from({ length: SECTIONS + 1 }, (_, i) => Math.round(from + (i * (to - from)) / SECTIONS));
}

/** How far the colour moves along a stretch, if it keeps moving and never comes back; otherwise 0. */
function travel(lines: Lines, stretch: Stretch): number {
  const stops = stopsOf(stretch);
  const apart = (a: number, b: number): number => lines.difference(stretch.line, a, stretch.line, b);
  const steps = stops.slice(1).map((stop, i) => apart(stop, stops[i]));
  const returns = stops.some((stop, i) => stops.slice(i + 3).some((later) => apart(stop, later) < 2 * FLAT));
  return returns || steps.filter((step) => step < FLAT).length > 1 ? 0 : steps.reduce((sum, step) => sum + step);
}

function meanDifference(lines: Lines, stretch: Stretch, line: number, other: number): number {
  return mean(stopsOf(stretch).map((along) => lines.difference(line, along, other, along)));
}

/** The last line on one side that repeats the stretch, if a sharp edge or the picture's border comes after it. */
function sideOf(lines: Lines, stretch: Stretch, step: number): number | undefined {
  const isInside = (line: number): boolean => line >= 0 && line < lines.count;
  let side = stretch.line;
  while (isInside(side + step) && meanDifference(lines, stretch, stretch.line, side + step) < SHARP_EDGE) {
    side += step;
    if (Math.abs(side - stretch.line) > lines.count / 8) return undefined;
  }
  const [before, beyond] = [isInside(side - step) ? side - step : side, side + 2 * step];
  return !isInside(beyond) || meanDifference(lines, stretch, before, beyond) > 2 * SHARP_EDGE ? side : undefined;
}

interface Strip extends Stretch {
  lines: Lines;
  first: number;
  last: number;
  /** An edge in the scene can pass for a bar, but only for a narrow one. */
  merit: number;
}

function findStrips(lines: Lines): Strip[] {
  const strips: Strip[] = [];
  for (let line = 0; line < lines.count; line++) {
    if (line > 0.25 * lines.count && line < 0.75 * lines.count) continue;
    const stretch = smoothStretch(lines, line);
    const moved = stretch.to - stretch.from > Math.max(lines.length / 5, 2 * SECTIONS) ? travel(lines, stretch) : 0;
    if (moved < LEAST_TRAVEL) continue;
    const [first, last] = [sideOf(lines, stretch, -1), sideOf(lines, stretch, 1)];
    if (first === undefined || last === undefined || last - first < 3) continue;
    strips.push({ ...stretch, lines, first, last, merit: moved * (last - first) });
  }
  return strips;
}

/** A narrow strip near a border, with sharp sides, whose colour changes steadily along it and not across it. */
export function findScaleBar(pixels: Pixels): ScaleBar | undefined {
  const strips = [true, false].flatMap((upright) => findStrips(new Lines(pixels, upright)));
  const [best] = strips.sort((a, b) => b.merit - a.merit);
  if (!best) return undefined;
  const { lines, first, last, from, to } = best;
  const colours = Array.from({ length: to - from + 1 }, (_, i) => lines.colour((first + last) >> 1, from + i));
  return { box: lines.box(first, last, best), colours };
}
