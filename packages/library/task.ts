import { type Job, type JobSpec, openJob } from "../pipeline/job.ts";
import { type Outcome, processInput } from "../pipeline/process-input.ts";
import type { Entry } from "../pipeline/storage/storage.ts";
import { drawOverlay } from "../report/overlay.ts";

export interface Task {
  /** A JobSpec as JSON, which is cheap to send and to compare. */
  spec: string;
  entry: Entry;
}

let current: { spec: string; job: Job } | undefined;

export async function doTask({ spec, entry }: Task): Promise<Outcome> {
  const job = current?.spec === spec ? current.job : await openJob(JSON.parse(spec) as JobSpec, drawOverlay);
  current = { spec, job };
  return processInput(job, entry);
}
