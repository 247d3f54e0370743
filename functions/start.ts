import type { SQSBatchResponse, SQSEvent } from "aws-lambda";
import { jobOf, loadDeployment, variable } from "../packages/pipeline/cloud/deployment.ts";
import { receiveUploads } from "../packages/pipeline/cloud/uploads.ts";
import { openJob, prepareJob } from "../packages/pipeline/job.ts";
import { drawOverlay } from "../packages/report/overlay.ts";
import { logger } from "./telemetry.ts";

export async function handler({ Records }: SQSEvent): Promise<SQSBatchResponse> {
  const messages = Records.map(({ messageId, body, attributes }) => ({
    id: messageId,
    body,
    redelivered: attributes.ApproximateReceiveCount !== "1",
  }));
  const spec = await prepareJob(jobOf(await loadDeployment(), "uploads"));
  const job = await openJob(spec, drawOverlay);
  const machines = { upload: variable("UPLOAD_MACHINE"), bulk: variable("BULK_MACHINE") };
  const kept = await receiveUploads({ spec, job, machines, onTrouble: (text) => logger().warn(text) }, messages);
  return { batchItemFailures: kept.map(({ id }) => ({ itemIdentifier: id })) };
}
