import { availableParallelism } from "node:os";
import pMap, { pMapSkip } from "p-map";
import { UsageError } from "../core/errors.ts";
import { type Input, listInput, openInput, refuseCollisions } from "../pipeline/inputs.ts";
import { prepareJob } from "../pipeline/job.ts";
import type { Outcome } from "../pipeline/process-input.ts";
import { noCounts, STATUSES, type Status } from "../pipeline/result.ts";
import { resolveSettings, type SettingsFile } from "../pipeline/settings-file.ts";
import { isS3, openStorage } from "../pipeline/storage/index.ts";
import type { Storage } from "../pipeline/storage/storage.ts";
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

/** Below this many inputs, starting workers takes longer than they save. */
const WORTH_WORKERS = 8;

async function countInputs(inputs: Input[], out: Storage, limit: number): Promise<number> {
  let total = 0;
  for (const input of inputs) {
    for await (const _ of listInput(input, out)) if (++total >= limit) return total;
  }
  return total;
}

/** Writes a mask and a JSON for every frame of these files, folders and S3 prefixes. */
export async function extractAll(names: string[], options: ExtractAllOptions): Promise<Summary> {
  const { settings = {}, jobs = availableParallelism(), force, onStart, onOutcome } = options;
  if (!(Number.isInteger(jobs) && jobs > 0)) throw new UsageError("jobs: must be a whole number from 1");
  resolveSettings(settings);
  const out = await openStorage(options.out);
  const inputs = await pMap(names, openInput, { concurrency: 8 });
  await refuseCollisions(inputs, out);
  const prepared = await prepareJob({ source: "", out: out.place, settings, force });
  const total = await countInputs(inputs, out, onStart ? Infinity : WORTH_WORKERS);
  onStart?.(total);

  const summary: Summary = { ...noCounts(), unchanged: 0, ignored: 0 };
  async function* tasks(): AsyncIterable<Parameters<typeof crew.run>> {
    for (const input of inputs) {
      const spec = { ...prepared, source: input.storage.place };
      for await (const entry of listInput(input, out, () => summary.ignored++)) yield [spec, entry];
    }
  }
  const crew = await hireCrew(total < WORTH_WORKERS ? 1 : jobs, [options.out, ...names].some(isS3));
  const tally = (outcome: Outcome): typeof pMapSkip => {
    for (const status of STATUSES) {
      summary[status] += outcome.counts[status];
      if (outcome.unchanged) summary.unchanged += outcome.counts[status];
    }
    onOutcome?.(outcome);
    return pMapSkip;
  };
  try {
    await pMap(tasks(), async (task) => tally(await crew.run(...task)), { concurrency: crew.capacity });
  } finally {
    await crew.close();
  }
  return summary;
}
