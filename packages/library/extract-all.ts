import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { UsageError } from "../core/errors.ts";
import { type Input, listInput, openInputs } from "../pipeline/inputs.ts";
import { type JobSpec, prepareJob } from "../pipeline/job.ts";
import { countOutcome, type Outcome } from "../pipeline/process-input.ts";
import { noCounts, type Status } from "../pipeline/result.ts";
import { resolveSettings, type SettingsFile } from "../pipeline/settings-file.ts";
import { isS3, openStorage } from "../pipeline/storage/index.ts";
import type { Entry, Storage } from "../pipeline/storage/storage.ts";
import { hireCrew } from "./crew.ts";

export interface ExtractAllOptions {
  /** A folder or s3://bucket/prefix. */
  out: string;
  settings?: SettingsFile;
  /** Worker threads. Default: one for each core. */
  jobs?: number;
  /** Redo frames whose results are current. Default: false. */
  force?: boolean;
  /** Told the number of inputs before the first is done. Costs one more listing. */
  onStart?: (total: number) => void;
  onOutcome?: (outcome: Outcome) => void;
}

/** Frames by status; `unchanged` counts those of them that were current already, and `ignored` the other files. */
export type Summary = Record<Status | "unchanged" | "ignored", number>;

/** Starting a worker takes about as long as this many bytes of input, counting each file for a little more than its size. */
const WORKER_BYTES = 1_500_000;
const FILE_BYTES = 50_000;
const BREATH = 256;

/** How many inputs there are and how many threads they are worth. Stops listing early unless the count is wanted. */
async function sizeUp(
  inputs: Input[],
  out: Storage,
  jobs: number,
  count: boolean,
): Promise<{ total: number; threads: number }> {
  let [total, bytes, threads] = [0, 0, 1];
  for (const input of inputs) {
    for await (const { size } of listInput(input, out)) {
      bytes += size + FILE_BYTES;
      threads = Math.min(jobs, ++total, Math.ceil(bytes / WORKER_BYTES));
      if (threads === jobs && !count) return { total, threads };
    }
  }
  return { total, threads };
}

/** Checks everything that can be wrong before any work, and describes the galleries. */
export async function beginExtraction(
  names: string[],
  { out: place, settings = {}, jobs = availableParallelism(), force }: ExtractAllOptions,
): Promise<{ inputs: Input[]; out: Storage; spec: JobSpec; jobs: number; remote: boolean }> {
  if (!(Number.isInteger(jobs) && jobs > 0)) throw new UsageError("jobs: must be a whole number from 1");
  resolveSettings(settings);
  const out = await openStorage(place);
  const inputs = await openInputs(names, out);
  const spec = await prepareJob({ source: "", out: out.place, settings, force });
  return { inputs, out, spec, jobs, remote: [place, ...names].some(isS3) };
}

/** Writes a mask and a JSON for every frame of these files, folders and S3 prefixes. */
export async function extractAll(names: string[], options: ExtractAllOptions): Promise<Summary> {
  const { onStart, onOutcome } = options;
  const { inputs, out, spec, jobs, remote } = await beginExtraction(names, options);
  const { total, threads } = await sizeUp(inputs, out, jobs, onStart !== undefined);
  onStart?.(total);

  const summary: Summary = { ...noCounts(), unchanged: 0, ignored: 0 };
  async function* listTasks(): AsyncIterable<[JobSpec, Entry]> {
    for (const input of inputs) {
      const own = { ...spec, source: input.storage.place };
      for await (const entry of listInput(input, out, () => summary.ignored++)) yield [own, entry];
    }
  }
  const [crew, tasks] = [hireCrew(threads, remote), listTasks()];
  let done = 0;
  // The lanes share one listing. When one fails it closes that, and the others end with the input in hand.
  const lanes = Array.from({ length: crew.capacity }, async () => {
    for await (const task of tasks) {
      const outcome = await crew.run(...task);
      countOutcome(summary, outcome);
      onOutcome?.(outcome);
      // Unchanged files need no waiting, and would keep signals and timers out until the last.
      if (++done % BREATH === 0) await setImmediate();
    }
  });
  await Promise.allSettled(lanes);
  await crew.close();
  await Promise.all(lanes);
  return summary;
}
