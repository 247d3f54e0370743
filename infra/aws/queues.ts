import { START_SECONDS } from "../functions.ts";
import { allowing } from "./roles.ts";

const FOURTEEN_DAYS = 14 * 24 * 3600;

/** A message waits out an upload that the bulk machine took over, so it has about two hours in all. */
const DELIVERIES = 10;

export type Queues = Record<"queue" | "deadLetters", aws.sqs.Queue>;

export function defineQueues(uploads: sst.aws.Bucket): Queues {
  const common = { messageRetentionSeconds: FOURTEEN_DAYS, sqsManagedSseEnabled: true };
  const deadLetters = new aws.sqs.Queue("DeadLetters", common);
  const queue = new aws.sqs.Queue("UploadQueue", {
    ...common,
    visibilityTimeoutSeconds: 6 * START_SECONDS,
    redrivePolicy: $jsonStringify({ deadLetterTargetArn: deadLetters.arn, maxReceiveCount: DELIVERIES }),
  });
  const policy = new aws.sqs.QueuePolicy("UploadQueuePolicy", {
    queueUrl: queue.url,
    policy: allowing({
      Principal: { Service: "s3.amazonaws.com" },
      Action: ["sqs:SendMessage"],
      Resource: [queue.arn],
      Condition: {
        ArnEquals: { "aws:SourceArn": uploads.arn },
        StringEquals: { "aws:SourceAccount": aws.getCallerIdentityOutput({}).accountId },
      },
    }),
  });
  new aws.s3.BucketNotification(
    "UploadNotification",
    { bucket: uploads.name, queues: [{ queueArn: queue.arn, events: ["s3:ObjectCreated:*"] }] },
    { dependsOn: policy },
  );
  return { queue, deadLetters };
}

export function subscribe(starter: sst.aws.Function, queue: aws.sqs.Queue, maximumConcurrency: number): void {
  new aws.lambda.EventSourceMapping("UploadSubscription", {
    eventSourceArn: queue.arn,
    functionName: starter.name,
    batchSize: 10,
    functionResponseTypes: ["ReportBatchItemFailures"],
    scalingConfig: { maximumConcurrency },
  });
}
