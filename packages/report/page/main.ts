import { OUTLINE_COLOURS, PALETTE } from "../palette.ts";
import { type Column, FRAME_COLUMNS, headCell, sortRows, TARGET_COLUMNS, tableRow, usedColumns } from "./columns.ts";
import { detailView } from "./detail.ts";
import { button, byId, html } from "./dom.ts";
import { figure } from "./figure.ts";
import { select } from "./filter.ts";
import { counted, difference, unitOf, whole } from "./format.ts";
import { type Frame, type Row, readFrames, rowsOf } from "./frames.ts";
import { pagedList } from "./pager.ts";

const all = readFrames();
const openDetail = detailView();
let selection = select(all);
let order: { column: Column; direction: 1 | -1 } | undefined;

const fileColumn: Column = {
  title: "File",
  value: ({ frame }) => frame.title,
  show: ({ frame, target }) => button("link", () => openDetail(frame, selection.frames, target.number), frame.title),
};
const columns = [fileColumn, ...usedColumns([...TARGET_COLUMNS, ...FRAME_COLUMNS], all.flatMap(rowsOf))];

function card(frame: Frame): HTMLElement {
  const deltas = frame.targets.map((target) => target.delta).sort((a, b) => Math.abs(b) - Math.abs(a));
  const found = frame.targetCount > 0 ? counted(frame.targetCount, "target") : "No target";
  const strongest = deltas.length > 0 && html("span", {}, `Δ ${difference(deltas[0], frame)} ${unitOf(frame)}`);
  return button(
    "card",
    () => openDetail(frame, selection.frames),
    ...figure(frame, frame.picture()),
    html("strong", { title: frame.title }, frame.title),
    html("span", { class: "finding" }, html("span", {}, found), strongest),
  );
}

function problemRow({ title, status, cause, code }: Frame): HTMLElement {
  const badge = html("span", { class: `badge ${status}` }, status);
  return html("li", {}, badge, html("strong", {}, title), html("span", {}, cause, " ", html("code", {}, code)));
}

const showFrames = pagedList("frames", 24, card);
const showRows = pagedList("targets", 50, (row: Row) => tableRow(columns, row));
const showProblems = pagedList("problems", 50, problemRow);

function showTargets(): void {
  showRows(order ? sortRows(selection.rows, order.column, order.direction) : selection.rows);
}

function showSelection(): void {
  showFrames(selection.frames);
  showTargets();
  showProblems(selection.problems);
}

function sortingHead(column: Column): HTMLElement {
  const sort = (): void => {
    order = { column, direction: order?.column === column && order.direction === 1 ? -1 : 1 };
    byId("heads").querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    cell.ariaSort = order.direction === 1 ? "ascending" : "descending";
    showTargets();
  };
  const cell = headCell(column, button("sort", sort, column.title));
  return cell;
}

function showTotals(): void {
  const count = (status: string): number => all.filter((frame) => frame.status === status).length;
  const targets = all.reduce((sum, frame) => sum + frame.targetCount, 0);
  const unlisted = all.reduce((left, frame) => left - frame.targets.length, targets);
  const total = (section: string, caption: string, value: number, tone = ""): HTMLElement =>
    html("a", { href: `#${section}`, class: value > 0 ? tone : "zero" }, html("b", {}, whole(value)), caption);
  byId("totals").append(
    total("frames", "frames", count("ok") + count("empty")),
    total("targets", "targets", targets),
    total("frames", "empty", count("empty")),
    total("problems", "failed", count("failed"), "failed"),
    total("problems", "skipped", count("skipped")),
  );
  if (unlisted > 0)
    byId("unlisted").append(`${counted(unlisted, "smaller target")} of crowded frames: see targets.csv.`);
}

const rgb = (colour: number[]): string => `rgb(${colour.join(" ")})`;
document.body.style.setProperty("--palette", `linear-gradient(to right, ${PALETTE.map(rgb).join(", ")})`);
for (const [side, colour] of Object.entries(OUTLINE_COLOURS)) document.body.style.setProperty(`--${side}`, rgb(colour));

for (const toggle of document.querySelectorAll<HTMLInputElement>(".toggle input")) {
  toggle.addEventListener("change", () => {
    document.body.classList.toggle("plain", !toggle.checked);
    for (const other of document.querySelectorAll<HTMLInputElement>(".toggle input")) other.checked = toggle.checked;
  });
}
byId("filters").addEventListener("input", () => {
  selection = select(all);
  showSelection();
});
byId("heads").append(...columns.map(sortingHead));
showTotals();
showSelection();
