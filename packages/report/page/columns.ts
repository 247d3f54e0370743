import { type Child, html } from "./dom.ts";
import { difference, readableTime, reading, realArea, significant, unitOf, whole } from "./format.ts";
import type { Frame, Row } from "./frames.ts";

export interface Column {
  title: string;
  hint?: string;
  numeric?: boolean;
  /** What is sorted by. A column with no value in any row is not shown. */
  value: (row: Row) => string | number | undefined;
  show: (row: Row) => Child;
}

function textColumn(title: string, value: (row: Row) => string | undefined): Column {
  return { title, value, show: value };
}

function numberColumn(
  title: string,
  hint: string,
  value: (row: Row) => number | undefined,
  format: (value: number, frame: Frame) => string,
): Column {
  const show = (row: Row): Child => {
    const number = value(row);
    return number !== undefined && format(number, row.frame);
  };
  return { title, hint, numeric: true, value, show };
}

export const TARGET_COLUMNS: Column[] = [
  numberColumn("#", "The target's number in its frame", ({ target }) => target.number, whole),
  textColumn("Label", ({ target }) => target.label),
  {
    title: "Polarity",
    value: ({ target }) => target.polarity,
    show: ({ target }) => html("span", { class: `polarity ${target.polarity}` }, target.polarity),
  },
  numberColumn("Area", "In pixels", ({ target }) => target.area, whole),
  numberColumn("Real area", "From the given pixel size", ({ target }) => target.realArea, realArea),
  numberColumn("Delta", "The mean minus the surroundings", ({ target }) => target.delta, difference),
  numberColumn("Min", "The lowest value", ({ target }) => target.min, reading),
  numberColumn("Mean", "The mean value", ({ target }) => target.mean, reading),
  numberColumn("Max", "The highest value", ({ target }) => target.max, reading),
  textColumn("Unit", ({ frame }) => unitOf(frame)),
  numberColumn("Perimeter", "In pixels", ({ target }) => target.perimeter, whole),
  numberColumn("Patches", "Separate pieces", ({ target }) => target.patches, whole),
];

export const FRAME_COLUMNS: Column[] = [
  numberColumn("Blur", "The fitted blur, in pixels", ({ frame }) => frame.blur, significant),
  numberColumn("Misfit", "What the model leaves unexplained; lower is surer", ({ frame }) => frame.misfit, significant),
  textColumn("Time", ({ frame }) => frame.time && readableTime(frame.time)),
];

export function usedColumns(columns: Column[], rows: Row[]): Column[] {
  return columns.filter((column) => rows.some((row) => column.value(row) !== undefined));
}

export function headCell({ hint, numeric }: Column, content: Child): HTMLElement {
  return html("th", { scope: "col", class: numeric ? "number" : "", title: hint ?? "" }, content);
}

export function tableRow(columns: Column[], row: Row): HTMLElement {
  return html(
    "tr",
    {},
    ...columns.map(({ numeric, show }) => html("td", { class: numeric ? "number" : "" }, show(row))),
  );
}

const collator = new Intl.Collator("en", { numeric: true });

/** Rows with no value come last either way. */
export function sortRows(rows: Row[], { value }: Column, direction: 1 | -1): Row[] {
  const keyed = rows.map((row) => ({ row, key: value(row) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return direction * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(`${a}`, `${b}`));
  });
  return keyed.map(({ row }) => row);
}
