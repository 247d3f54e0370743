import { solveStage } from "../packages/core/stages.ts";
import { advanceBatch } from "../packages/pipeline/cloud/advance.ts";
import { openWork } from "../packages/pipeline/cloud/deployment.ts";
import type { Progress } from "../packages/pipeline/cloud/packs.ts";

export async function handler(progress: Progress): Promise<Progress> {
  return advanceBatch(await openWork(), progress, solveStage);
}
