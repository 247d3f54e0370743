import pMap from "p-map";
import type { Frame } from "../../core/frame.ts";
import { finishStage, type Staged } from "../../core/stages.ts";
import { failureOutputs } from "../examine.ts";
import { type DrawOverlay, type Job, openJob } from "../job.ts";
import { frameOutputs, type Outputs } from "../outputs.ts";
import { outcomeOf } from "../process-input.ts";
import { publish } from "../publish.ts";
import { beginRecording } from "../recording.ts";
import type { Result, SourceRecord } from "../result.ts";
import { CHANGED, isOf } from "../source.ts";
import { writeJson } from "../storage/json.ts";
import { IN_FLIGHT, type Storage } from "../storage/storage.ts";
import { fileItem, type Item, type Report } from "./batch.ts";
import { FOLDERS } from "./layout.ts";
import { type HeldPack, type Progress, readPack, type StagePack, type Task } from "./packs.ts";
import { unfinished } from "./setbacks.ts";

/** A source that is overwritten more often than this while it is being done is left to a later event or run. */
const MOST_CHANGES = 3;

async function extract(job: Job, source: SourceRecord, frame: Frame, split: Staged, solved: Staged): Promise<Outputs> {
  try {
    const { settings } = job.settingsFor(source.name);
    return await frameOutputs(job, source, frame, finishStage(frame, split, solved, settings));
  } catch (error) {
    return failureOutputs(job, source, error);
  }
}

/**
 * Two functions may write one input's outputs at once, each from another version of it. So each looks at the source
 * after its last write: whoever finds a newer one may have spoiled that one's outputs, and has it done again.
 */
async function confirm(job: Job, item: Item, result: Result, report: Report): Promise<void> {
  const { name } = item.entry;
  const now = await job.source.stat(name);
  // A failure to read names the source as it was listed, without a version.
  const { stamp, version = now?.version } = result.source;
  const setbacks = (item.setbacks ?? 0) + 1;
  if (!now) report.gone.push(name);
  else if (isOf({ stamp, version }, now) && result.error?.code !== CHANGED)
    report.ended.push({ entry: now, outcome: outcomeOf(result, false) });
  else if (setbacks > MOST_CHANGES) report.ended.push(unfinished(now, "it kept changing while it was being done"));
  else report.deferred.push({ ...fileItem(now, true), setbacks });
}

/** The last stage: makes and writes each frame's outputs. A stored batch's report is stored too. */
export async function finishBatch(work: Storage, progress: Progress, drawOverlay: DrawOverlay): Promise<Report> {
  const { id, held, stages } = progress;
  const [{ job: spec, tasks, report }, split, solved] = await Promise.all([
    readPack<HeldPack>(work, held),
    stages.length > 0 ? readPack<StagePack>(work, stages[0]) : { frames: [] },
    stages.length > 0 ? readPack<StagePack>(work, stages[2]) : { frames: [] },
  ]);
  const job = await openJob(spec, drawOverlay);

  const outputsOf = async (task: Exclude<Task, { recordingFrames: number }>): Promise<Outputs> => {
    if ("outputs" in task) return task.outputs;
    if ("empty" in task) return extract(job, task.source, task.frame, task.empty, task.empty);
    const { staged, failure } = solved.frames[task.slot];
    return failure ?? extract(job, task.source, task.frame, split.frames[task.slot].staged, staged);
  };
  const write = async (task: Task): Promise<void> => {
    if ("recordingFrames" in task) return beginRecording(job, task, task.recordingFrames);
    const result = await publish(job, await outputsOf(task), task.previous);
    if (task.item.kind !== "range") await confirm(job, task.item, result, report);
  };
  // No write may outlive this call: a frozen function would resume it at any later time, with nobody to confirm it.
  const errors: unknown[] = [];
  await pMap(tasks, async (task) => errors.length === 0 && write(task).catch((error: unknown) => errors.push(error)), {
    concurrency: IN_FLIGHT,
  });
  if (errors.length > 0) throw errors[0];

  if (id) await writeJson(work, FOLDERS.reports + id, report);
  // A pack that stays behind expires.
  await Promise.allSettled([held, ...stages.slice(1)].map(({ name }) => work.remove(name)));
  return report;
}
