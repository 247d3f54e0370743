import { runStages } from "../core/stages.ts";
import type { FrameFile } from "../formats/format.ts";
import { openFile } from "../formats/index.ts";
import { isComplete, readResult } from "./freshness.ts";
import type { Job } from "./job.ts";
import { stemOf } from "./names.ts";
import { frameOutputs, type Outputs } from "./outputs.ts";
import { publish, withdraw } from "./publish.ts";
import { failureResult, noCounts, type Result, recordingResult, type SourceRecord, type Status } from "./result.ts";
import { openSource } from "./source.ts";
import { type Entry, StorageError } from "./storage/storage.ts";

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

/** A bad input becomes a result. A failing place is not the input's fault, and stops the job. */
export function failureOutputs(job: Job, source: SourceRecord, error: unknown): Outputs {
  if (error instanceof StorageError) throw error;
  return { result: failureResult(source, error, job.settingsFor(source.name).settings) };
}

async function extractFrame(job: Job, source: SourceRecord, file: FrameFile, index: number): Promise<Outputs> {
  try {
    const frame = await file.read(index);
    return await frameOutputs(job, source, frame, runStages(frame, job.settingsFor(source.name).settings));
  } catch (error) {
    return failureOutputs(job, source, error);
  }
}

async function extractRecording(job: Job, source: SourceRecord, file: FrameFile): Promise<Outputs> {
  const counts = noCounts();
  for (let frame = 1; frame <= file.frameCount; frame++) {
    const previous = await readResult(job.out, stemOf(source.name, frame));
    if (previous && previous.source.sha256 === source.sha256 && (await isComplete(job, previous))) {
      counts[previous.status]++;
      continue;
    }
    const outputs = await extractFrame(job, { ...source, frame }, file, frame - 1);
    await publish(job, outputs, previous);
    counts[outputs.result.status]++;
  }
  return { result: recordingResult(source, counts, job.settingsFor(source.name).settings) };
}

/** Brings one input's results up to date, with the four stages in memory. */
export async function processInput(job: Job, entry: Entry): Promise<Outcome> {
  const { name } = entry;
  const previous = await readResult(job.out, name);
  const standing = previous?.source.name === name && (await isComplete(job, previous)) ? previous : undefined;
  if (standing?.source.stamp === entry.stamp) return outcomeOf(standing, true);

  const source: SourceRecord = { name, place: job.sourcePlace, stamp: entry.stamp };
  let outputs: Outputs;
  try {
    const opened = await openSource(job.source, entry);
    Object.assign(source, { stamp: opened.entry.stamp, version: opened.entry.version });
    const file = await openFile(opened.bytes, name, job.settingsFor(name).settings.input);
    Object.assign(source, { sha256: await opened.sha256(), format: file.format });
    if (standing && standing.source.sha256 === source.sha256) return outcomeOf(standing, true);
    if (file.frameCount === 1) {
      outputs = await extractFrame(job, source, file, 0);
    } else {
      if (previous)
        await withdraw(job.out, { ...previous, source }, { recording: { ...noCounts(), frames: file.frameCount } });
      outputs = await extractRecording(job, source, file);
    }
  } catch (error) {
    outputs = failureOutputs(job, source, error);
  }
  try {
    await publish(job, outputs, previous);
  } catch (error) {
    outputs = failureOutputs(job, source, error);
  }
  return outcomeOf(outputs.result, false);
}
