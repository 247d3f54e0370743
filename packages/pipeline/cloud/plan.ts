import * as z from "zod";
import { workFilter } from "../inputs.ts";
import { prepareJob } from "../job.ts";
import { noCounts } from "../result.ts";
import { parseSettings } from "../settings-file.ts";
import { openStorage } from "../storage/index.ts";
import { requireJson } from "../storage/json.ts";
import type { Storage } from "../storage/storage.ts";
import { fileItem } from "./batch.ts";
import { type Deployment, jobOf } from "./deployment.ts";
import { failuresFolder } from "./layout.ts";
import { enqueue, type Failure, type Ledger, type RunRequest, readLedger, runRequest, saveLedger } from "./ledger.ts";
import { cloudSettingsOf } from "./settings.ts";
import { Batcher, sizingFor } from "./sizing.ts";

/** Their ids and their endings must fit in a state's 256 KiB together. */
const ROUND_BATCHES = 1000;

/** What one function lists in about a minute. */
const PAGE_KEYS = 250_000;

/** The first page is short, so that a run in which everything fails stops early. */
const FIRST_PAGE_KEYS = 5000;

/** A run that an upload starts may not take the functions that other uploads need. */
const HANDED_OVER_CONCURRENCY = 10;

export interface PlanEvent {
  /** A RunRequest, or what the last tally returned. */
  input: unknown;
  execution: { id: string; name: string };
}

export interface Round {
  ledger: string;
  batches: string[];
  concurrency: number;
}

const continuation = z.object({ ledger: z.uuid() });

async function openLedger(
  request: RunRequest,
  { id, name }: PlanEvent["execution"],
  deployment: Deployment,
): Promise<Ledger> {
  const started = new Date().toISOString();
  const progress = { rounds: 0, frames: { ...noCounts(), unchanged: 0 }, newlyFailed: 0, ignored: 0 };
  return {
    summary: { run: name, request, execution: id, state: "running", started, updated: started, ...progress },
    job: await prepareJob(jobOf(deployment, request.from)),
    cursor: "",
    queue: [],
    waiting: [],
  };
}

/** Gives the cursor for the next page, if there is one. */
async function listPage({ job, summary, cursor, queue }: Ledger, batcher: Batcher): Promise<string | undefined> {
  const { prefix, force } = summary.request;
  const source = await openStorage(job.source);
  const isWork = workFilter(source, await openStorage(job.out));
  let room = summary.rounds === 0 ? FIRST_PAGE_KEYS : PAGE_KEYS;
  for await (const entry of source.list({ prefix, after: cursor })) {
    if (isWork(entry.name)) batcher.add(fileItem(entry, force));
    else summary.ignored++;
    if (--room === 0 || queue.length + batcher.batches.length >= ROUND_BATCHES) return entry.name;
  }
  return undefined;
}

/** A page of a retry is one of the earlier run's lists. They are forced, since a failed result counts as current. */
async function failuresPage(work: Storage, run: string, after: string, batcher: Batcher): Promise<string | undefined> {
  for await (const { name } of work.list({ prefix: failuresFolder(run), after })) {
    for (const { error, ...entry } of await requireJson<Failure[]>(work, name))
      batcher.add(fileItem(entry, !error?.passing));
    return name;
  }
  return undefined;
}

async function planPage(work: Storage, ledger: Ledger, cursor: string): Promise<void> {
  const { only, retry, force } = ledger.summary.request;
  const batcher = new Batcher(sizingFor(ledger.job.settings));
  ledger.cursor = undefined;
  if (only) for (const entry of only) batcher.add(fileItem(entry, force));
  else if (retry) ledger.cursor = await failuresPage(work, retry, cursor, batcher);
  else ledger.cursor = await listPage({ ...ledger, cursor }, batcher);
  await enqueue(work, ledger, batcher.batches);
}

/** Fills the run's queue from the next page of its source, and names the batches of the next round. */
export async function planRound(
  work: Storage,
  deployment: Deployment,
  { input, execution }: PlanEvent,
): Promise<Round> {
  const earlier = continuation.safeParse(input).data;
  const ledger = earlier
    ? await readLedger(work, earlier.ledger)
    : await openLedger(parseSettings(runRequest, input), execution, deployment);
  ledger.summary.execution = execution.id;
  if (ledger.cursor !== undefined && ledger.queue.length < ROUND_BATCHES) await planPage(work, ledger, ledger.cursor);
  const { bulkConcurrency } = cloudSettingsOf(ledger.job.settings);
  return {
    ledger: await saveLedger(work, ledger),
    batches: ledger.queue.slice(0, ROUND_BATCHES).map(({ id }) => id),
    concurrency: Math.min(bulkConcurrency, ledger.summary.request.only ? HANDED_OVER_CONCURRENCY : Infinity),
  };
}
