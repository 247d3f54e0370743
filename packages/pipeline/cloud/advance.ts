import type { featuresStage } from "../../core/stages.ts";
import { failureOutputs } from "../examine.ts";
import { resolveSettings } from "../settings-file.ts";
import type { Storage } from "../storage/storage.ts";
import { type Progress, readPack, type StagePack, writePack } from "./packs.ts";

/** The second and third stages: takes every frame of the last pack one step on, into a new pack. */
export async function advanceBatch(work: Storage, progress: Progress, stage: typeof featuresStage): Promise<Progress> {
  const last = progress.stages.at(-1);
  if (!last) return progress;
  const pack = await readPack<StagePack>(work, last);
  const settingsFor = resolveSettings(pack.settings);
  for (const frame of pack.frames) {
    try {
      frame.staged = stage(frame.staged, settingsFor(frame.source.name).settings);
    } catch (error) {
      frame.staged = { choice: frame.staged.choice };
      frame.failure = failureOutputs({ settingsFor }, frame.source, error);
    }
  }
  return { ...progress, stages: [...progress.stages, ...(await writePack(work, pack))] };
}
