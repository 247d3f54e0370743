import { runStages } from "../core/stages.ts";
import type { FrameFile } from "../formats/format.ts";
import { examineFrame, examineInput, failureOutputs, type Subject } from "./examine.ts";
import type { Job } from "./job.ts";
import { frameNumbers } from "./names.ts";
import { frameOutputs, type Outputs } from "./outputs.ts";
import { publish } from "./publish.ts";
import { beginRecording, sumUpRecording } from "./recording.ts";
import { noCounts, type Result, type SourceRecord, STATUSES, type Status } from "./result.ts";
import type { Entry } from "./storage/storage.ts";

/** How one input ended. */
export interface Outcome {
  name: string;
  status: Status;
  /** Its result was current, so nothing was done. */
  unchanged: boolean;
  /** How many of its frames ended in each way. */
  counts: Record<Status, number>;
  targets: number;
  error?: Result["error"];
}

export function outcomeOf({ source, status, recording, targets, error }: Result, unchanged: boolean): Outcome {
  const counts = recording ?? { ...noCounts(), [status]: 1 };
  return { name: source.name, status, unchanged, counts, targets: targets.length, error };
}

export function frameTotal(counts: Record<Status, number>): number {
  return STATUSES.reduce((sum, status) => sum + counts[status], 0);
}

/** Adds an input's frames to the totals. */
export function countOutcome(totals: Record<Status | "unchanged", number>, { counts, unchanged }: Outcome): void {
  for (const status of STATUSES) totals[status] += counts[status];
  if (unchanged) totals.unchanged += frameTotal(counts);
}

async function extractFrame(job: Job, source: SourceRecord, file: FrameFile): Promise<Outputs> {
  try {
    const frame = await file.read((source.frame ?? 1) - 1);
    return await frameOutputs(job, source, frame, runStages(frame, job.settingsFor(source.name).settings));
  } catch (error) {
    return failureOutputs(job, source, error);
  }
}

async function extractFile(job: Job, subject: Subject, file: FrameFile): Promise<Result> {
  const { source, previous } = subject;
  if (file.frameCount === 1) return publish(job, await extractFrame(job, source, file), previous);
  await beginRecording(job, subject, file.frameCount);
  for (const frame of frameNumbers(1, file.frameCount)) {
    const due = await examineFrame(job, source, frame);
    if (due) await publish(job, await extractFrame(job, due.source, file), due.previous);
  }
  return publish(job, await sumUpRecording(job, source, file.frameCount));
}

/** Brings one input's results up to date, with the four stages in memory. */
export async function processInput(job: Job, entry: Entry): Promise<Outcome> {
  const input = await examineInput(job, entry);
  if ("current" in input) return outcomeOf(input.current, true);
  const result = "file" in input ? extractFile(job, input, input.file) : publish(job, input.outputs, input.previous);
  return outcomeOf(await result, false);
}
