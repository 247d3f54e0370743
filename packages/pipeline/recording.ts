import pMap, { pMapSkip } from "p-map";
import type { Subject } from "./examine.ts";
import { readResult } from "./freshness.ts";
import type { Job } from "./job.ts";
import { frameNumbers, stemOf } from "./names.ts";
import type { Outputs } from "./outputs.ts";
import { withdraw } from "./publish.ts";
import { noCounts, recordingResult, type SourceRecord } from "./result.ts";
import { IN_FLIGHT } from "./storage/storage.ts";

/** Takes back what stood for the whole file, before any of its frames is replaced. */
export async function beginRecording(job: Job, { source, previous }: Subject, frames: number): Promise<void> {
  if (previous) await withdraw(job.out, { ...previous, source }, { recording: { ...noCounts(), frames } });
}

/** Sums up the frames' results as they are stored. One that is missing, or of other bytes or settings, has failed. */
export async function sumUpRecording(job: Job, source: SourceRecord, frames: number): Promise<Outputs> {
  const { settings, fingerprint } = job.settingsFor(source.name);
  const counts = noCounts();
  let unsettled = false;
  const count = async (frame: number): Promise<typeof pMapSkip> => {
    const own = await readResult(job.out, stemOf(source.name, frame));
    const belongs = own !== undefined && own.source.sha256 === source.sha256 && own.fingerprint === fingerprint;
    counts[belongs ? own.status : "failed"]++;
    if (!belongs || own.error?.passing) unsettled = true;
    return pMapSkip;
  };
  await pMap(frameNumbers(1, frames), count, { concurrency: IN_FLIGHT });
  const result = recordingResult(source, counts, settings);
  if (result.error && unsettled) result.error.passing = true;
  return { result };
}
