import { pMapIterable } from "p-map";
import type { FrameFile } from "../formats/format.ts";
import { openFile } from "../formats/index.ts";
import { isComplete, readResult } from "./freshness.ts";
import type { Job } from "./job.ts";
import { frameNumbers, stemOf } from "./names.ts";
import type { Outputs } from "./outputs.ts";
import { failureResult, type Result, type SourceRecord } from "./result.ts";
import { isOf, openSource } from "./source.ts";
import { type Entry, IN_FLIGHT, StorageError } from "./storage/storage.ts";

/** A source, with the result that the next one will replace. */
export interface Subject {
  source: SourceRecord;
  previous?: Result;
}

/** An input needs nothing, has failed already, or is open and ready for the stages. */
export type Examined =
  { current: Result } | (Subject & { outputs: Outputs }) | (Subject & { entry: Entry; file: FrameFile });

/** A bad input becomes a result. A failing place is not the input's fault, and stops the job. */
export function failureOutputs(job: Pick<Job, "settingsFor">, source: SourceRecord, error: unknown): Outputs {
  if (error instanceof StorageError) throw error;
  return { result: failureResult(source, error, job.settingsFor(source.name).settings) };
}

/** What is known of a source before it is read. */
export function recordOf(job: Job, { name, stamp, version }: Entry): SourceRecord {
  return { name, place: job.sourcePlace, stamp, version };
}

/** Looks at a recording's frames side by side: one after another, a long one would outlast a function. */
async function isWhole(job: Job, { recording, ...own }: Result): Promise<boolean> {
  if (!(await isComplete(job, own))) return false;
  const examine = (frame: number): Promise<Subject | undefined> => examineFrame(job, own.source, frame);
  for await (const due of pMapIterable(frameNumbers(1, recording?.frames ?? 0), examine, { concurrency: IN_FLIGHT })) {
    if (due) return false;
  }
  return true;
}

/** An input's last result, and whether it stands for the source that it names. */
async function lastResult(job: Job, name: string): Promise<{ previous?: Result; standing?: Result }> {
  const previous = await readResult(job.out, name);
  const stands = previous?.source.name === name && (await isWhole(job, previous));
  return { previous, standing: stands ? previous : undefined };
}

/** Judges without reading the source. */
export async function currentResult(job: Job, entry: Entry): Promise<Result | undefined> {
  const { standing } = await lastResult(job, entry.name);
  return standing && isOf(standing.source, entry) ? standing : undefined;
}

export async function examineInput(job: Job, listed: Entry): Promise<Examined> {
  const { previous, standing } = await lastResult(job, listed.name);
  if (standing && isOf(standing.source, listed)) return { current: standing };
  let source = recordOf(job, listed);
  try {
    const opened = await openSource(job.source, listed);
    source = recordOf(job, opened.entry);
    const file = await openFile(opened.bytes, source.name, job.settingsFor(source.name).settings.input);
    source = { ...source, sha256: await opened.sha256(), format: file.format };
    const onlyTouched =
      standing && standing.source.sha256 === source.sha256 && standing.source.version === source.version;
    return onlyTouched ? { current: standing } : { source, previous, entry: opened.entry, file };
  } catch (error) {
    return { source, previous, outputs: failureOutputs(job, source, error) };
  }
}

/** Undefined when this frame of the recording needs nothing. */
export async function examineFrame(job: Job, recording: SourceRecord, frame: number): Promise<Subject | undefined> {
  const previous = await readResult(job.out, stemOf(recording.name, frame));
  const { sha256, version } = previous?.source ?? {};
  const current =
    previous && sha256 === recording.sha256 && version === recording.version && (await isComplete(job, previous));
  return current ? undefined : { source: { ...recording, frame }, previous };
}
