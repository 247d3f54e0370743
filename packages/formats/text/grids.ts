import { InputError, NotThermal } from "../../core/errors.ts";
import { checkFrameSize } from "../../core/frame.ts";
import { blankImage, type Image } from "../../core/image/image.ts";
import { isNumeric, type Row } from "./cells.ts";
import { isTable } from "./tables.ts";

const FRAME_LABEL = /^frame\b/i;
const SUMMARY_LABEL = /^(totals?|sum|mean|average|avg|min|max)/i;

const filled = (row: Row): number => row.numbers + row.gaps + row.words.length;
const isBlankLine = (row: Row): boolean => row.values.length <= 1 && filled(row) === 0;
const hasCorner = (row: Row): boolean => Number.isNaN(row.values[0]);

function misshapen(row: Row, cause: string): InputError {
  return new InputError("bad-grid", `line ${row.line} ${cause}`);
}

/** Whether the values go up by one from 0 or 1, but for a stray gap. */
function countsUp(values: ArrayLike<number>): boolean {
  const known = Array.from(values).flatMap((value, i) => (Number.isNaN(value) ? [] : value - i));
  const isFull = known.length > 2 && known.length >= 0.9 * values.length;
  return isFull && [0, 1].some((first) => known.every((start) => start === first));
}

/** The row length that holds the most numbers. */
function usualWidth(rows: Row[]): number {
  const totals = new Map<number, number>();
  for (const { values, numbers } of rows) totals.set(values.length, (totals.get(values.length) ?? 0) + numbers);
  return [...totals].sort((a, b) => b[1] - a[1])[0][0];
}

/** Such as `382,288` above a grid, which a spreadsheet pads to the grid's width. */
function isSizeRow({ values, numbers, gaps }: Row, width: number): boolean {
  return (
    width > 2 &&
    numbers === 2 &&
    gaps === 0 &&
    [values[0], values[1]].some((side) => side === width || side === width - 1) &&
    Number.isInteger(values[0] + values[1])
  );
}

/** Whether a row can begin or end a grid. Titles may hold numbers too, but few. */
function isGridRow(row: Row, width: number): boolean {
  if (SUMMARY_LABEL.test(row.words[0]?.text ?? "")) return false;
  if (row.values.length !== width) return isNumeric(row) && 2 * row.numbers > width && width > 4;
  if (row.words.length === 0) return filled(row) > 0 && !isSizeRow(row, width);
  return isNumeric(row) && 2 * (row.numbers + row.gaps) >= width;
}

/** Runs of rows between titles, frame labels and blank lines. */
function findRuns(rows: Row[], width: number): Row[][] {
  const runs: Row[][] = [[]];
  for (const row of rows) {
    const run = runs[runs.length - 1];
    const isMissingRow = run.length > 0 && row.values.length === width && filled(row) === 0;
    if (!isGridRow(row, width) && !isMissingRow) runs.push([]);
    else if (FRAME_LABEL.test(row.words[0]?.text ?? "")) runs.push([row]);
    else run.push(row);
  }
  for (const run of runs) run.length = run.findLastIndex((row) => filled(row) > 0) + 1;
  return runs.filter((run) => run.length > 0);
}

/** Runs of one height are frames. Otherwise they are one grid, if only blank lines part them. */
function findFrames(rows: Row[], width: number): Row[][] {
  const runs = findRuns(rows, width);
  if (runs.every((run) => run.length === runs[0].length && run.length > 1)) return runs;
  const members = new Set(runs.flat());
  const spanned = rows.slice(rows.indexOf(runs[0][0]), rows.findLastIndex((row) => members.has(row)) + 1);
  const stray = spanned.find((row) => !members.has(row) && !isBlankLine(row));
  const label = runs.slice(1).find(([row]) => FRAME_LABEL.test(row.words[0]?.text ?? ""))?.[0];
  const intruder = stray ?? label;
  if (intruder) throw misshapen(intruder, "breaks the grid, and the parts are not frames of one size");
  return [[...members]];
}

function checkWidths(rows: Row[], width: number): void {
  const odd = rows.find((row) => row.values.length !== width);
  if (odd) throw misshapen(odd, `has ${odd.values.length} cells, where the other rows have ${width}`);
}

/** Without a label in the corner, only a row that stands out from the next is taken for column numbers. */
function isIndexRow([first, second]: Row[], end: number): boolean {
  if (!second) return false;
  if (hasCorner(first) && countsUp(first.values.subarray(1, end))) return true;
  const hasFractions = first.decimalComma || first.decimalPoint;
  const risesAlike = second.values.subarray(0, end).every((value, x) => value - second.values[0] === x);
  return !hasFractions && countsUp(first.values.subarray(0, end)) && !risesAlike;
}

function isLabelColumn(rows: Row[]): boolean {
  const startsWithLabel = (row: Row): boolean => row.words[0]?.column === 0 || filled(row) < row.values.length;
  if (rows.every((row) => hasCorner(row) && startsWithLabel(row))) return true;
  const risesAlike = rows.every((row, y) => row.values[1] - rows[0].values[1] === y);
  return countsUp(rows.map((row) => row.values[0])) && !risesAlike;
}

/** Drops the labels, the row and column numbers, and the empty column that a separator at each line's end makes. */
function gridOf(run: Row[], cells: number): Image {
  const hasEmptyEnd = run.every((row) => Number.isNaN(row.values[cells - 1]) && filled(row) < cells);
  const end = hasEmptyEnd ? cells - 1 : cells;
  const rows = isIndexRow(run, end) ? run.slice(1) : run;
  const start = (rows !== run && hasCorner(run[0])) || isLabelColumn(rows) ? 1 : 0;
  const width = end - start;
  if (width < 2 || rows.length < 2) throw new NotThermal("not-a-grid", "it is a list of numbers, not a grid");
  checkFrameSize(width, rows.length);
  const image = blankImage({ width, height: rows.length });
  for (const [y, row] of rows.entries()) {
    const word = row.words.find(({ column }) => column >= start);
    if (word)
      throw misshapen(row, `has "${word.text.slice(0, 40)}" in cell ${word.column + 1}, where a number belongs`);
    image.values.set(row.values.subarray(start, end), y * width);
  }
  return image;
}

function checkDecimalMarks(rows: Row[]): void {
  const [comma, point] = [rows.find((row) => row.decimalComma), rows.find((row) => row.decimalPoint)];
  if (comma && point) throw misshapen(comma, `has a decimal comma and line ${point.line} a point; use one of the two`);
}

export interface Sheet {
  frames: Image[];
  /** The rows outside the grids. */
  titles: Row[];
  /** A unit written after the grids' numbers. */
  suffix?: string;
}

/** Undefined if the rows hold no grid. */
export function findGrids(rows: Row[]): Sheet | undefined {
  const numeric = rows.filter(isNumeric);
  if (numeric.length < 2) return undefined;
  const width = usualWidth(numeric);
  const body = rows.filter((row) => isGridRow(row, width));
  const prose = rows.reduce((sum, row) => sum + row.words.length, 0);
  if (body.length < 2 || prose > body.length * width) return undefined;
  if (isTable(rows.slice(0, rows.indexOf(body[0])).findLast(filled), body, width)) {
    throw new NotThermal("not-a-grid", "it is a table of records, not a grid of pixels");
  }
  const last = rows.findLast((row) => filled(row) > 0);
  const isCutRow = last && last.numbers > 0 && last.words.length === 0;
  checkWidths(isCutRow ? [...body, last] : body, width);
  checkDecimalMarks(body);
  const inBody = new Set(body);
  return {
    frames: findFrames(rows, width).map((run) => gridOf(run, width)),
    titles: rows.filter((row) => !inBody.has(row)),
    suffix: body.find((row) => row.suffix)?.suffix,
  };
}
