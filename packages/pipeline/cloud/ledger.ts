import pMap from "p-map";
import * as z from "zod";
import type { JobSpec } from "../job.ts";
import type { Outcome } from "../process-input.ts";
import type { Status } from "../result.ts";
import { requireJson, writeJson } from "../storage/json.ts";
import { type Entry, IN_FLIGHT, type Storage } from "../storage/storage.ts";
import { type Batch, type Item, recordingsIn } from "./batch.ts";
import { SOURCE_NAMES } from "./deployment.ts";
import { FOLDERS, freshId, summaryName } from "./layout.ts";

export const runId = z.string().regex(/^[\w-]{1,80}$/, "a run's id is letters, digits, - and _");

const entry = z.strictObject({ name: z.string(), size: z.number(), stamp: z.string(), version: z.string().optional() });

/** The bulk machine's input. */
export const runRequest = z.strictObject({
  from: z.enum(SOURCE_NAMES),
  /** Only names that start with this. */
  prefix: z.string().optional(),
  /** These files, and no listing. */
  only: z.array(entry).optional(),
  /** The failures of that run, and no listing. */
  retry: runId.optional(),
  force: z.boolean().optional(),
  /** In place of the deployed setting. */
  maxFailedPercent: z.number().min(0).max(100).optional(),
});

export type RunRequest = z.output<typeof runRequest>;

/** What a run leaves for its operator, brought up to date after every round. */
export interface RunSummary {
  run: string;
  request: RunRequest;
  /** The execution that is working on it, or that ended it. */
  execution: string;
  state: "running" | "finished" | "stopped";
  started: string;
  updated: string;
  rounds: number;
  /** By status; `unchanged` counts those of them that were current already. */
  frames: Record<Status | "unchanged", number>;
  /** Frames that failed in this run, and not in an earlier one. */
  newlyFailed: number;
  /** Files that are no frames, or were deleted after being listed. */
  ignored: number;
}

/** An entry in a run's lists of failures. */
export type Failure = Entry & { error: Outcome["error"] };

/** Everything that a run remembers between rounds. Each step writes a new one, and so can be repeated. */
export interface Ledger {
  summary: RunSummary;
  job: JobSpec;
  /** Where the listing goes on. Absent once it is over. */
  cursor?: string;
  /** Stored batches yet to run, with the recordings that each has ranges of. */
  queue: { id: string; recordings: string[] }[];
  /** Recordings' summaries that wait for those ranges. */
  waiting: Item[];
}

export function readLedger(work: Storage, id: string): Promise<Ledger> {
  return requireJson(work, FOLDERS.ledgers + id);
}

/** Stores the ledger, with the run's summary, and gives its id. */
export async function saveLedger(work: Storage, ledger: Ledger): Promise<string> {
  const id = freshId();
  const summary = { ...ledger.summary, updated: new Date().toISOString() };
  await Promise.all([
    writeJson(work, FOLDERS.ledgers + id, ledger),
    writeJson(work, summaryName(summary.run), summary),
  ]);
  return id;
}

export async function enqueue(work: Storage, ledger: Ledger, batches: Item[][]): Promise<void> {
  const store = async (items: Item[]): Promise<Ledger["queue"][number]> => {
    const id = freshId();
    await writeJson(work, FOLDERS.batches + id, { job: ledger.job, items } satisfies Batch);
    return { id, recordings: recordingsIn(items) };
  };
  ledger.queue = ledger.queue.concat(await pMap(batches, store, { concurrency: IN_FLIGHT }));
}
