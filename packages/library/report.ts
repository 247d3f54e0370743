import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pMapIterable } from "p-map";
import { UsageError } from "../core/errors.ts";
import { noCounts, STATUSES, type Status } from "../pipeline/result.ts";
import { isS3, openStorage } from "../pipeline/storage/index.ts";
import type { Storage } from "../pipeline/storage/storage.ts";
import { COCO_OPENING, CocoWriter } from "../report/coco.ts";
import { CSV_HEADER, csvRows } from "../report/csv.ts";
import { listStems, type ReportEntry, readEntry } from "../report/entries.ts";
import { HTML_OPENING, htmlEntry, htmlParts } from "../report/html.ts";
import type { Thumbnail } from "../report/page/data.ts";
import { sourceReader } from "../report/sources.ts";
import { Spool, storeParts } from "../report/spool.ts";
import { drawThumbnail, thumbnailSide } from "../report/thumbnail.ts";

export interface ReportOptions {
  /** Where the frames are now, if they have moved. Default: the place that each result records. */
  source?: string;
  /** Replace files of the report's names that it did not write. Default: false. */
  force?: boolean;
  /** Told the number of JSON files before the first is read. */
  onStart?: (total: number) => void;
  onStep?: () => void;
}

/** Frames by status; `sourceless` counts those of them whose source was gone or had changed. */
export type ReportSummary = Record<Status | "targets" | "sourceless", number>;

const OPENINGS = { "index.html": HTML_OPENING, "targets.csv": CSV_HEADER.slice(0, 24), "coco.json": COCO_OPENING };
const IN_FLIGHT = { local: 4, remote: 16 };

function checkPlace(place: string): void {
  if (!isS3(place) && !(existsSync(place) && statSync(place).isDirectory())) {
    throw new UsageError(`${place}: no such folder`);
  }
}

/** Results may stand beside a data set, whose own coco.json must not be lost. */
async function refuseForeignFiles(results: Storage): Promise<void> {
  for (const [name, opening] of Object.entries(OPENINGS)) {
    if (!(await results.stat(name))?.size) continue;
    const found = await results.read(name, { range: { offset: 0, length: opening.length } });
    if (found && found.bytes.toString() !== opening) {
      throw new UsageError(`${name} in ${results.place} is not from a report; move it, or replace it with --force`);
    }
  }
}

/** Each JSON file of the place in order, with its thumbnail. */
function illustrate(
  results: Storage,
  side: number,
  source?: string,
): AsyncIterable<{ entry?: ReportEntry; thumbnail?: Thumbnail }> {
  const readSource = sourceReader(results, source);
  return pMapIterable(
    listStems(results),
    async (stem) => {
      const entry = await readEntry(results, stem);
      if (!entry?.result.frame) return { entry };
      return { entry, thumbnail: await drawThumbnail(results, entry, await readSource(entry), side) };
    },
    { concurrency: isS3(results.place) ? IN_FLIGHT.remote : IN_FLIGHT.local },
  );
}

async function writeReport(results: Storage, scratch: string, options: ReportOptions): Promise<ReportSummary> {
  let total = 0;
  for await (const _ of listStems(results)) total++;
  options.onStart?.(total);
  const side = thumbnailSide(total);

  const summary: ReportSummary = { ...noCounts(), targets: 0, sourceless: 0 };
  const [page, table] = [new Spool(scratch), new Spool(scratch)];
  const coco = new CocoWriter(new Spool(scratch), new Spool(scratch));
  for await (const { entry, thumbnail } of illustrate(results, side, options.source)) {
    options.onStep?.();
    if (!entry) continue;
    page.append(htmlEntry(entry, thumbnail, side));
    table.append(csvRows(entry));
    coco.add(entry);
    summary[entry.result.status]++;
    summary.targets += entry.result.targets.length;
    if (entry.result.frame && thumbnail?.from !== "source") summary.sourceless++;
  }
  if (STATUSES.every((status) => summary[status] === 0)) {
    throw new UsageError(`${results.place} holds no results; give the --out place of heatmask extract`);
  }
  await storeParts(results, "targets.csv", [CSV_HEADER, table], scratch);
  await storeParts(results, "coco.json", coco.parts(), scratch);
  await storeParts(results, "index.html", htmlParts(page), scratch);
  return summary;
}

/** Writes index.html, targets.csv and coco.json for the results in a folder or under s3://bucket/prefix. */
export async function report(place: string, options: ReportOptions = {}): Promise<ReportSummary> {
  checkPlace(place);
  if (options.source !== undefined) checkPlace(options.source);
  const results = await openStorage(place);
  if (!options.force) await refuseForeignFiles(results);
  const scratch = mkdtempSync(join(tmpdir(), "heatmask-report-"));
  try {
    return await writeReport(results, scratch, options);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
