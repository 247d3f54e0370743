import type { Report } from "../packages/pipeline/cloud/batch.ts";
import { openWork } from "../packages/pipeline/cloud/deployment.ts";
import { finishBatch } from "../packages/pipeline/cloud/finish.ts";
import type { Progress } from "../packages/pipeline/cloud/packs.ts";
import { drawOverlay } from "../packages/report/overlay.ts";
import { recordOutcomes } from "./telemetry.ts";

/** A stored batch's report is read from storage, so only an upload's goes back through the machine. */
export async function handler(progress: Progress): Promise<Report | null> {
  const report = await finishBatch(await openWork(), progress, drawOverlay);
  recordOutcomes(report.ended.map(({ outcome }) => outcome));
  return progress.id ? null : report;
}
