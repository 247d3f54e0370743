import { pMapIterable } from "p-map";
import { countOutcome, frameTotal } from "../process-input.ts";
import { readJson, requireJson, writeJson } from "../storage/json.ts";
import { IN_FLIGHT, type Storage } from "../storage/storage.ts";
import { type Batch, type Item, partDue, type Report } from "./batch.ts";
import { FOLDERS, failuresFolder } from "./layout.ts";
import { enqueue, type Failure, type Ledger, readLedger, saveLedger } from "./ledger.ts";
import type { Round } from "./plan.ts";
import { recover, UNFINISHED } from "./setbacks.ts";
import { cloudSettingsOf } from "./settings.ts";
import { intoBatches, sizingFor } from "./sizing.ts";

/** A round adds about 25 events to an execution's history, which holds 25,000. */
const ROUNDS_PER_EXECUTION = 500;

/** Fewer frames than this say too little about the rest to stop for. */
const FEWEST_TO_JUDGE = 100;

/** `errors` has, for each batch, the error that ended it or null. */
export type TallyEvent = Round & { errors: ({ error: string } | null)[] };

export interface Verdict {
  run: string;
  ledger: string;
  /** `continue` goes on in a new execution. */
  next: "plan" | "continue" | "succeed" | "stop";
  /** Inputs that this round gave up without a result. */
  unfinished: number;
}

/** A batch's report or, for one that left none, what becomes of its items. */
async function aftermath(work: Storage, id: string, error = "no report"): Promise<Report & { batches: Item[][] }> {
  const report = await readJson<Report>(work, FOLDERS.reports + id);
  if (report) return { ...report, batches: [] };
  const { items } = await requireJson<Batch>(work, FOLDERS.batches + id);
  return { ...recover(items, error), deferred: [], gone: [] };
}

async function requeue(work: Storage, ledger: Ledger, retried: Item[][], deferred: Item[]): Promise<void> {
  await enqueue(work, ledger, retried);
  const queued = ledger.queue.flatMap(({ recordings }) => recordings);
  const { due, waiting } = partDue([...ledger.waiting, ...deferred], queued);
  ledger.waiting = waiting;
  await enqueue(work, ledger, intoBatches(due, sizingFor(ledger.job.settings)));
}

function nextStep({ summary, job, cursor, queue }: Ledger): Verdict["next"] {
  if (cursor === undefined && queue.length === 0) return "succeed";
  const { maxFailedPercent = cloudSettingsOf(job.settings).maxFailedPercent } = summary.request;
  const total = frameTotal(summary.frames);
  if (total >= FEWEST_TO_JUDGE && 100 * summary.newlyFailed > maxFailedPercent * total) return "stop";
  return summary.rounds % ROUNDS_PER_EXECUTION === 0 ? "continue" : "plan";
}

/** Counts a round's reports, queues what they left to do, and decides how the run goes on. */
export async function tallyRound(work: Storage, { ledger: id, batches, errors }: TallyEvent): Promise<Verdict> {
  const ledger = await readLedger(work, id);
  const { summary } = ledger;
  const failures: Failure[] = [];
  const retried: Item[][] = [];
  const deferred: Item[][] = [];
  const look = (batch: string, index: number): ReturnType<typeof aftermath> =>
    aftermath(work, batch, errors[index]?.error);
  for await (const report of pMapIterable(batches, look, { concurrency: IN_FLIGHT })) {
    for (const { entry, outcome } of report.ended) {
      countOutcome(summary.frames, outcome);
      if (!outcome.unchanged) summary.newlyFailed += outcome.counts.failed;
      if (outcome.status === "failed") failures.push({ ...entry, error: outcome.error });
    }
    summary.ignored += report.gone.length;
    retried.push(...report.batches);
    deferred.push(report.deferred);
  }
  ledger.queue = ledger.queue.slice(batches.length);
  await requeue(work, ledger, retried, deferred.flat());

  summary.rounds++;
  const list = `${failuresFolder(summary.run)}${String(summary.rounds).padStart(6, "0")}.json`;
  if (failures.length > 0) await writeJson(work, list, failures);
  const next = nextStep(ledger);
  if (next === "succeed") summary.state = "finished";
  if (next === "stop") summary.state = "stopped";
  const unfinished = failures.filter(({ error }) => error?.code === UNFINISHED).length;
  return { run: summary.run, ledger: await saveLedger(work, ledger), next, unfinished };
}
