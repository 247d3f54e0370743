import { rm } from "node:fs/promises";
import { messageOf, UsageError } from "../../packages/core/errors.ts";
import { summaryName } from "../../packages/pipeline/cloud/layout.ts";
import type { Failure, RunRequest, RunSummary } from "../../packages/pipeline/cloud/ledger.ts";
import { dollars, type Usage } from "../../packages/pipeline/cloud/prices.ts";
import { failuresOf, newRunId } from "../../packages/pipeline/cloud/runs.ts";
import { openInput } from "../../packages/pipeline/inputs.ts";
import { mergeSettings, type SettingsFile } from "../../packages/pipeline/settings-file.ts";
import { isS3, openStorage } from "../../packages/pipeline/storage/index.ts";
import { requireJson } from "../../packages/pipeline/storage/json.ts";
import type { Storage } from "../../packages/pipeline/storage/storage.ts";
import { LocalStack } from "./stack.ts";

export interface LocalRunOptions {
  out: string;
  settings?: SettingsFile;
  force?: boolean;
  /** Told of the stack before it runs. */
  onStack?: (stack: LocalStack) => void;
}

export interface LocalRun {
  summary: RunSummary;
  failures: Failure[];
  usage: Usage;
}

export function dollarsPerMillion(usage: Usage, frames: number): number {
  return frames > 0 ? Number(((1e6 * dollars(usage)) / frames).toFixed(2)) : 0;
}

/** Does what the work bucket's expiry rules do. */
async function clear(work: Storage): Promise<void> {
  if (!isS3(work.place)) return rm(work.place, { recursive: true, force: true });
  for await (const { name } of work.list()) await work.remove(name);
}

/** Takes a file, a folder or an S3 prefix through the bulk machine. Its work place is hidden among the results. */
export async function runLocally(input: string, options: LocalRunOptions): Promise<LocalRun> {
  const { storage, file } = await openInput(input);
  const out = await openStorage(options.out);
  const run = newRunId();
  const work = await openStorage(`${out.place.replace(/\/$/, "")}/.${run}`);
  // One batch at a time, since the functions share a thread and are timed one by one.
  const settings = mergeSettings(options.settings ?? {}, { cloud: { bulkConcurrency: 1 } });
  const stack = await LocalStack.deploy(work, {
    settings,
    places: { archive: { source: storage.place, out: out.place } },
  });
  options.onStack?.(stack);
  try {
    const { maxFailedPercent = 100 } = settings.cloud ?? {};
    const request: RunRequest = { from: "archive", only: file && [file], force: options.force, maxFailedPercent };
    const { error } = await stack.runBulk(run, request);
    if (error?.name === "UsageError") throw new UsageError(error.message);
    if (error) throw new Error(`the run failed: ${messageOf(error)}`, { cause: error });
    const usage = stack.meter.usage();
    const failures: Failure[] = [];
    for await (const failure of failuresOf(work, run)) failures.push(failure);
    return { summary: await requireJson(work, summaryName(run)), failures, usage };
  } finally {
    await clear(work);
  }
}
