import { openWork } from "../packages/pipeline/cloud/deployment.ts";
import { type TallyEvent, tallyRound, type Verdict } from "../packages/pipeline/cloud/tally.ts";
import { logger, recordMetrics } from "./telemetry.ts";

export async function handler(event: TallyEvent): Promise<Verdict> {
  const verdict = await tallyRound(await openWork(), event);
  const errors = event.errors.flatMap((each) => each?.error ?? []);
  logger().info("round done", { ...verdict, batches: event.batches.length, errors: [...new Set(errors)] });
  recordMetrics({ BrokenBatches: errors.length, UnfinishedInputs: verdict.unfinished });
  return verdict;
}
