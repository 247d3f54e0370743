import { type Options, parse } from "csv-parse/sync";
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
const MAX_LINE_BYTES = 1 << 20;
const SEPARATORS = ["\t", ";", ",", "|", " "];

const PLAIN = /^-?\d+(\.\d+)?$/;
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
    const value = isPlain ? Number(text) : readNumber(text, row);
    row.decimalPoint ||= isPlain && text.includes(".");
    if (value !== undefined) {
      values[column] = value;
      row.numbers++;
    } else if (GAP.test(text)) row.gaps++;
    else if (text) row.words.push({ column, text });
  }
  return row;
}

/** Each line is turned into numbers as it is parsed, so the strings are never all held at once. */
export function readRows(bytes: Buffer, separator: string, options?: Options): Row[] {
  const rows: Row[] = [];
  parse(bytes, {
    ...options,
    bom: true,
    delimiter: separator,
    record_delimiter: ["\r\n", "\n", "\r"],
    max_record_size: MAX_LINE_BYTES,
    relax_column_count: true,
    relax_quotes: true,
    on_record(cells, { lines }) {
      if (lines > MAX_LINES) throw new InputError("too-large", `it is over the limit of ${MAX_LINES} lines`);
      rows.push(readRow(separator === " " ? cells.filter((cell) => cell.trim()) : cells, lines));
      return null;
    },
  });
  return rows;
}

export function isNumeric({ numbers, gaps, words }: Row): boolean {
  return numbers + gaps >= 2 && numbers + gaps > words.length;
}

/** The separator that splits the start of a file into the most numbers and the fewest scraps. */
export function findSeparator(probe: Buffer): string | undefined {
  const trials = SEPARATORS.filter((separator) => probe.includes(separator)).map((separator) => {
    const rows = readRows(probe, separator, { skip_records_with_error: true }).filter(isNumeric);
    return { separator, score: rows.reduce((sum, row) => sum + row.numbers + row.gaps - row.words.length, 0) };
  });
  const [best] = trials.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return best?.separator;
}
