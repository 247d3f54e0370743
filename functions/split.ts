import { openWork } from "../packages/pipeline/cloud/deployment.ts";
import type { Progress, Ticket } from "../packages/pipeline/cloud/packs.ts";
import { splitBatch } from "../packages/pipeline/cloud/split.ts";
import { drawOverlay } from "../packages/report/overlay.ts";

export async function handler(ticket: Ticket): Promise<Progress> {
  return splitBatch(await openWork(), ticket, drawOverlay);
}
