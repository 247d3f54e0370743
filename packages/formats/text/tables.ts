import type { Row } from "./cells.ts";

const NARROWEST_SENSOR = 16;
const TIME_NAME = /^(date|time)/i;
const TIME_STAMP = /\d:\d\d|\d[-/.]\d\d?[-/.]\d/;

/** Names that differ only by a number, such as V1 and V2, may head a grid's columns. */
function namesFields({ words }: Row, width: number): boolean {
  if (words.length < Math.max(2, width - 1)) return false;
  const kinds = new Set(words.map(({ text }) => text.replace(/\d+/, ""))).size;
  if (width >= NARROWEST_SENSOR) return kinds > width / 2;
  return kinds > (width > 3 ? 2 : 1) || TIME_NAME.test(words[0].text);
}

/** A class and a box in shares of the picture, as YOLO keeps beside each image of a data set. */
function isBoxLabel({ values, decimalPoint }: Row): boolean {
  const isShare = (value: number): boolean => value >= 0 && value <= 1;
  return values.length === 5 && decimalPoint && Number.isInteger(values[0]) && values.subarray(1).every(isShare);
}

/** Whether the rows are the records of a table, a log or a series, and not rows of pixels. */
export function isTable(heading: Row | undefined, rows: Row[], width: number): boolean {
  return (
    (heading !== undefined && namesFields(heading, width)) ||
    (width <= 3 && rows.length > NARROWEST_SENSOR) ||
    (width < NARROWEST_SENSOR && rows.every(({ words }) => TIME_STAMP.test(words[0]?.text ?? ""))) ||
    rows.every(isBoxLabel) ||
    2 * rows.filter(({ words }) => words.some(({ column }) => column > 0)).length > rows.length
  );
}
