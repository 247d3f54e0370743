import { InputError } from "../core/errors.ts";
import { SUFFIXES, stemOf } from "../pipeline/names.ts";
import { parseResult, type Result } from "../pipeline/result.ts";
import type { Storage } from "../pipeline/storage/storage.ts";

/** One frame's result, or one file's failure. */
export interface ReportEntry {
  /** The folder below the reported place that the result's own names start from: empty, or ending in a slash. */
  folder: string;
  /** The source's name, with that folder before it. */
  file: string;
  /** What the names of the frame's outputs start with. */
  stem: string;
  result: Result;
}

export async function* listStems(place: Storage): AsyncIterable<string> {
  for await (const { name } of place.list()) {
    if (name.endsWith(".json") && !/(^|\/)coco\.json$/.test(name)) yield name.slice(0, -".json".length);
  }
}

/** Undefined for a file that is absent or unreadable. Only a failure of the place itself is thrown. */
export async function readOutput(place: Storage, name: string): Promise<Buffer | undefined> {
  try {
    return (await place.read(name))?.bytes;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function damaged(stem: string, cause: string): ReportEntry {
  const error = { code: "damaged-result", message: `${stem}.json: ${cause}` };
  const result: Result = { schema: 1, status: "failed", error, source: { name: stem }, settings: {}, targets: [] };
  return { folder: "", file: stem, stem, result };
}

function isWhole({ targets, settings, frame, error }: Result): boolean {
  const outlined = Array.isArray(targets) && targets.every((target) => Array.isArray(target?.outline));
  return outlined && Boolean(settings && (frame ?? error));
}

/** Undefined for JSON that is not ours, and for a recording's summary, since its frames are reported one by one. */
export async function readEntry(place: Storage, stem: string): Promise<ReportEntry | undefined> {
  const found = await readOutput(place, `${stem}.json`);
  const result = found && parseResult(found);
  if (!result) {
    return (await place.stat(stem + SUFFIXES.mask)) && damaged(stem, "it cannot be read; extract this frame again");
  }
  const own = stemOf(result.source.name, result.source.frame);
  if (result.recording || !`/${stem}`.endsWith(`/${own}`)) return undefined;
  if (!isWhole(result)) return damaged(stem, "it lacks some fields; extract this frame again with --force");
  const folder = stem.slice(0, -own.length);
  return { folder, file: folder + result.source.name, stem, result };
}
