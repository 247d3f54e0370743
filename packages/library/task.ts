import { currentResult } from "../pipeline/examine.ts";
import { type Job, type JobSpec, openJob } from "../pipeline/job.ts";
import { type Outcome, outcomeOf, processInput } from "../pipeline/process-input.ts";
import type { Entry } from "../pipeline/storage/storage.ts";
import { drawOverlay } from "../report/overlay.ts";

export interface Task {
  /** A JobSpec as JSON, which is cheap to send and to compare. */
  spec: string;
  entry: Entry;
}

let current: { spec: string; job: Job } | undefined;

async function jobOf(spec: string): Promise<Job> {
  if (current?.spec === spec) return current.job;
  const job = { ...(await openJob(JSON.parse(spec) as JobSpec, drawOverlay)), shared: true };
  current = { spec, job };
  return job;
}

export async function doTask({ spec, entry }: Task): Promise<Outcome> {
  return processInput(await jobOf(spec), entry);
}

/** The outcome of a task that needs no work. */
export async function skipTask({ spec, entry }: Task): Promise<Outcome | undefined> {
  const result = await currentResult(await jobOf(spec), entry);
  return result && outcomeOf(result, true);
}
