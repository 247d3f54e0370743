import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ReportEntry } from "./entries.ts";
import { fitOf } from "./fit.ts";
import type { PageFrame, PagePicture, Thumbnail } from "./page/data.ts";
import type { Parts, Spool } from "./spool.ts";
import { outlinePath } from "./thumbnail.ts";

export const HTML_OPENING = "<!doctype html>\n<!-- heatmask report -->";

/** The page lists this many of a frame's targets, largest first. The CSV and COCO files have them all. */
const MOST_TARGETS = 200;

/** JSON as an element that the browser neither shows nor runs. With no "<" in it, no name can close the element. */
function inert(kind: string, data: unknown): string {
  return `<script type="application/json" class="${kind}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
}

/** What the page needs of one entry. The picture stands apart, to be parsed only when it is shown. */
export function htmlEntry({ file, stem, result }: ReportEntry, thumbnail: Thumbnail | undefined, side: number): string {
  const { status, error, frame: grid, source, settings, targets } = result;
  const { name, frame, camera, time, gps, sha256 } = source;
  const listed = targets.slice(0, MOST_TARGETS);
  const figures: PageFrame = {
    file,
    frame,
    status,
    cause: error?.message.replace(`${name}: `, ""),
    code: error?.code,
    grid,
    time,
    ...fitOf(result),
    targetCount: targets.length,
    targets: listed.map(({ polarity, label, patches, area, realArea, perimeter, min, max, mean, delta }, index) => {
      return { number: index + 1, polarity, label, patches, area, realArea, perimeter, min, max, mean, delta };
    }),
  };
  const shrinkage = grid ? Math.max(grid.width, grid.height) / side : 1;
  const picture: PagePicture = {
    thumbnail,
    marks: listed.map((target) => ({
      path: outlinePath(target, shrinkage),
      top: target.outline[0][0][0],
      extreme: target.polarity === "warm" ? target.hottest : target.coldest,
    })),
    stem,
    camera,
    gps,
    sha256,
    scene: String(settings.scene),
    method: String(settings.method),
    version: String(settings.version),
  };
  return `${inert("frame", figures)}${inert("picture", picture)}\n`;
}

/** The build puts the page's own files in a folder beside the bundle. */
const pageFile = (name: string): string => readFileSync(new URL(`./page/${name}`, import.meta.url), "utf8");

/** The whole page around its entries. Its policy lets it run its own script and fetch nothing. */
export function htmlParts(entries: Spool): Parts {
  const script = pageFile("main.js");
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", script, "base64")}'`;
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${pageFile("style.css")}</style>`;
  const [top, middle, bottom] = pageFile("index.html").split(/<!-- (?:style|entries) -->/);
  return [top, head, middle, entries, `<script>${script}</script>`, bottom];
}
