import type { ByteRange } from "../../formats/format.ts";
import type { JobSpec } from "../job.ts";
import type { Outcome } from "../process-input.ts";
import type { SourceRecord } from "../result.ts";
import type { Entry } from "../storage/storage.ts";

interface Attempted {
  entry: Entry;
  force?: boolean;
  /** In each frame, once a stage has seen it or its neighbours. */
  pixels?: number;
  /** How often it has been tried alone, or on a changing source, in vain. */
  setbacks?: number;
  /** The error that it kills a function with. It then gets a failed result, and is not opened again. */
  fatal?: string;
}

/** A file as it was listed or announced. */
export interface FileItem extends Attempted {
  kind: "file";
}

/** Some frames of a recording, counting from 1. */
export interface RangeItem extends Attempted {
  kind: "range";
  source: SourceRecord;
  first: number;
  count: number;
  /** Bytes that hold these frames and are a file by themselves, and the frame that they start with. */
  part?: ByteRange & { first: number };
}

/** A recording's own JSON, which waits for all its ranges. */
export interface SummaryItem extends Attempted {
  kind: "summary";
  source: SourceRecord;
  frames: number;
}

export type Item = FileItem | RangeItem | SummaryItem;

/** What goes through the four stages together. */
export interface Batch {
  job: JobSpec;
  items: Item[];
}

export interface Ending {
  entry: Entry;
  outcome: Outcome;
}

/** What became of a batch. Each of its files is in exactly one of the lists. */
export interface Report {
  ended: Ending[];
  /** For a later batch: what did not fit, a recording's ranges, and sources that changed meanwhile. */
  deferred: Item[];
  /** Deleted since they were listed. */
  gone: string[];
}

export function fileItem(entry: Entry, force?: boolean): FileItem {
  return { kind: "file", entry, force };
}

/** The names of the recordings that these items have ranges of. */
export function recordingsIn(items: Item[]): string[] {
  return items.filter(({ kind }) => kind === "range").map(({ entry }) => entry.name);
}

/** Parts the items that can be done now from the summaries that still wait for a range: among them, or queued. */
export function partDue(items: Item[], queued: string[] = []): { due: Item[]; waiting: Item[] } {
  const unfinished = new Set([...queued, ...recordingsIn(items)]);
  const waits = ({ kind, entry }: Item): boolean => kind === "summary" && unfinished.has(entry.name);
  return { due: items.filter((item) => !waits(item)), waiting: items.filter(waits) };
}
