import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import Papa from "papaparse";
import { InputError } from "../../core/errors.ts";

/** One line of a text file. */
export interface Row {
  line: number;
  /** NaN wherever a cell holds no number. */
  values: Float32Array;
  numbers: number;
  /** Cells that say they have no value, such as `NaN`. */
  gaps: number;
  /** The other cells that are not empty. */
  words: { column: number; text: string }[];
  /** A unit written after a number. */
  suffix?: string;
  decimalComma: boolean;
  decimalPoint: boolean;
}

const MAX_LINES = 200_000;
const MAX_LINE_LENGTH = 1 << 20;
const SEPARATORS = ["\t", ";", ",", "|", " "];

const PLAIN = /^-?\d+(\.\d+)?$/;
const PLAIN_LINE = /^-?\d[\d.,;|\t e+-]*\d$/;
const GAP = /^(?:[+-]?(?:nan|inf|infinity)|#?n\/?a|null|none|#[a-z/0]+[!?]|[-–—?]+)$/i;

/** Cameras put `<`, `>`, `~` or `*` before a reading that is out of range, and spreadsheets an apostrophe. */
const READING = /^['<>~*]?\s*([+\-−–]?)([\d.,][\d.,'’\s]{0,30}?)(e[+-]?\d+)?\s*((?:[°º\ufffd]\s?)?[CFK])?$/i;
const GROUPED = /^\d{1,3}([.,'’\s])\d{3}(?:\1\d{3})*(?!\1)(?:[.,]\d*)?$/;
const DECIMAL = /^(?:\d+[.,]?\d*|[.,]\d+)$/;

/** Reads the less usual spellings of a number. A single comma or point is always the decimal mark. */
function readNumber(cell: string, row: Row): number | undefined {
  const [, sign, written, exponent = "", suffix] = READING.exec(cell) ?? [];
  if (!written) return undefined;
  const grouping = DECIMAL.test(written) ? undefined : GROUPED.exec(written)?.[1];
  const digits = grouping ? written.replaceAll(grouping, "") : written;
  if (!DECIMAL.test(digits)) return undefined;
  row.suffix ??= suffix;
  row.decimalComma ||= digits.includes(",") || grouping === ".";
  row.decimalPoint ||= digits.includes(".") || grouping === ",";
  return (sign && sign !== "+" ? -1 : 1) * Number(digits.replace(",", ".") + exponent);
}

function readRow(cells: string[], line: number): Row {
  const values = new Float32Array(cells.length).fill(Number.NaN);
  const row: Row = { line, values, numbers: 0, gaps: 0, words: [], decimalComma: false, decimalPoint: false };
  for (let column = 0; column < cells.length; column++) {
    const text = cells[column].trim();
    const isPlain = PLAIN.test(text);
    const value = isPlain ? Number.parseFloat(text) : readNumber(text, row);
    row.decimalPoint ||= isPlain && text.includes(".");
    if (value !== undefined) {
      values[column] = value;
      row.numbers++;
    } else if (GAP.test(text)) row.gaps++;
    else if (text) row.words.push({ column, text });
  }
  return row;
}

/** Most lines hold only plain numbers, which the JSON parser reads three times as fast as cell by cell. */
function readPlainRow(text: string, separator: string, line: number): Row | undefined {
  if (!PLAIN_LINE.test(text) || (separator !== "," && text.includes(","))) return undefined;
  try {
    const values = new Float32Array(JSON.parse(`[${separator === "," ? text : text.replaceAll(separator, ",")}]`));
    const decimalPoint = text.includes(".");
    return { line, values, numbers: values.length, gaps: 0, words: [], decimalComma: false, decimalPoint };
  } catch {
    return undefined;
  }
}

function splitCells(text: string, separator: string): string[] {
  const [cells = [""]] = text ? Papa.parse<string[]>(text, { delimiter: separator, newline: "\n" }).data : [];
  return separator === " " ? cells.filter((cell) => cell.trim()) : cells;
}

/** UTF-8, unless a byte order mark says otherwise. */
export function linesOf(bytes: Buffer): string[] {
  const lines = legacyHookDecode(bytes).split(/\r\n?|\n/, MAX_LINES + 2);
  if (lines.at(-1) === "" && lines.length <= MAX_LINES + 1) lines.pop();
  if (lines.length > MAX_LINES || lines.some(({ length }) => length > MAX_LINE_LENGTH)) {
    throw new InputError("too-large", `it is over the limit of ${MAX_LINES} lines, or of 1 MB a line`);
  }
  return lines;
}

/** A line at a time, so that a stray quote spoils no other line and the cells are never all held at once. */
export function readRows(lines: string[], separator: string): Row[] {
  return lines.map((text, i) => readPlainRow(text, separator, i + 1) ?? readRow(splitCells(text, separator), i + 1));
}

export function isNumeric({ numbers, gaps, words }: Row): boolean {
  return numbers + gaps >= 2 && numbers + gaps > words.length;
}

/** The separator that splits the start of a file into the most numbers and the fewest scraps. */
export function findSeparator(probe: Buffer): string | undefined {
  const lines = linesOf(probe);
  const trials = SEPARATORS.filter((separator) => probe.includes(separator)).map((separator) => {
    const rows = readRows(lines, separator).filter(isNumeric);
    return { separator, score: rows.reduce((sum, row) => sum + row.numbers + row.gaps - row.words.length, 0) };
  });
  const [best] = trials.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return best?.separator;
}
