import { headCell, TARGET_COLUMNS, tableRow, usedColumns } from "./columns.ts";
import type { PagePicture } from "./data.ts";
import { byId, type Child, html } from "./dom.ts";
import { figure } from "./figure.ts";
import { readableTime, significant, unitOf, whole } from "./format.ts";
import { type Frame, rowsOf } from "./frames.ts";

function facts(frame: Frame, { camera, gps, scene, method, version, sha256, stem }: PagePicture): HTMLElement {
  const { grid, time, blur, misfit } = frame;
  const address = `./${stem.split("/").map(encodeURIComponent).join("/")}`;
  const links = [
    html("a", { href: `${address}.json` }, "JSON"),
    " · ",
    html("a", { href: `${address}.mask.png` }, "mask"),
  ];
  const known: Record<string, Child> = {
    Frame: `${grid?.width} × ${grid?.height}, ${unitOf(frame)}`,
    Time: time && readableTime(time),
    Position: gps && `${gps.lat.toFixed(6)}, ${gps.lon.toFixed(6)}`,
    Camera: camera,
    Scene: scene,
    Method: `${method}, heatmask ${version}`,
    "Fitted blur": blur !== undefined && `${significant(blur)} px`,
    Misfit: misfit !== undefined && significant(misfit),
    "Source SHA-256": sha256 && html("code", {}, sha256),
    Files: html("span", {}, ...links),
  };
  const pairs = Object.entries(known).filter(([, value]) => value);
  return html("dl", {}, ...pairs.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}

function highlight(number: number): void {
  for (const element of byId("detail").querySelectorAll("[data-target]")) {
    element.classList.toggle("chosen", element.getAttribute("data-target") === `${number}`);
  }
}

function targetTable(frame: Frame): HTMLElement {
  const rows = rowsOf(frame);
  if (rows.length === 0) return html("p", { class: "note" }, "No target was found in this frame.");
  const columns = usedColumns(TARGET_COLUMNS, rows);
  const lines = rows.map((row) => {
    const line = tableRow(columns, row);
    line.dataset.target = `${row.target.number}`;
    line.addEventListener("pointerenter", () => highlight(row.target.number));
    return line;
  });
  const head = html("thead", {}, html("tr", {}, ...columns.map((column) => headCell(column, column.title))));
  const more = frame.targetCount - rows.length;
  const caption = more > 0 && html("caption", {}, `${whole(more)} more are in targets.csv`);
  return html("div", { class: "scroller" }, html("table", {}, caption, head, html("tbody", {}, ...lines)));
}

/** Sets up the view of one frame, which steps through the frames that it is opened among. */
export function detailView(): (frame: Frame, among: Frame[], target?: number) => void {
  const dialog = byId<HTMLDialogElement>("detail");
  let frames: Frame[] = [];
  let at = 0;

  function show(index: number): void {
    const frame = frames[index];
    if (!frame) return;
    at = index;
    const picture = frame.picture();
    byId("detail-title").textContent = frame.title;
    const view = html("div", { class: "view" }, ...figure(frame, picture, true));
    byId("detail-body").replaceChildren(view, facts(frame, picture), targetTable(frame));
  }

  byId("previous").addEventListener("click", () => show(at - 1));
  byId("next").addEventListener("click", () => show(at + 1));
  byId("close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft") show(at - 1);
    if (key === "ArrowRight") show(at + 1);
  });

  return (frame, among, target = 0) => {
    frames = among;
    show(among.indexOf(frame));
    highlight(target);
    dialog.showModal();
  };
}
