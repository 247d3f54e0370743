import { type Job, type JobSpec, openJob } from "../pipeline/job.ts";
import { type Outcome, processInput } from "../pipeline/process-input.ts";
import type { Entry } from "../pipeline/storage/storage.ts";
import { drawOverlay } from "../report/overlay.ts";

export interface Task {
  /** A JobSpec as JSON, which is cheap to send and to compare. */
  spec: string;
  entry: Entry;
}

let current: { spec: string; job: Promise<Job> } | undefined;

export default async function work({ spec, entry }: Task): Promise<Outcome> {
  if (current?.spec !== spec) current = { spec, job: openJob(JSON.parse(spec) as JobSpec, drawOverlay) };
  return processInput(await current.job, entry);
}
