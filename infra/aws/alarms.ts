import { METRICS_NAMESPACE, type MetricName } from "../../packages/pipeline/cloud/terms.ts";
import { SERVICE } from "./lambdas.ts";
import type { Queues } from "./queues.ts";

/** Long enough for a message to have come a second time. */
const OLDEST_SECONDS = 30 * 60;

type Metric = Pick<aws.cloudwatch.MetricAlarmArgs, "namespace" | "metricName" | "dimensions" | "statistic">;

function ofQueue(queue: aws.sqs.Queue, metricName: string): Metric {
  return { namespace: "AWS/SQS", metricName, dimensions: { QueueName: queue.name }, statistic: "Maximum" };
}

function ofOurs(metricName: MetricName): Metric {
  return { namespace: METRICS_NAMESPACE, metricName, dimensions: { service: SERVICE }, statistic: "Sum" };
}

export function defineAlarms(
  { queue, deadLetters }: Queues,
  bulk: aws.sfn.StateMachine,
  email?: string,
): aws.sns.Topic {
  const topic = new aws.sns.Topic("Alarms", {});
  if (email) new aws.sns.TopicSubscription("AlarmEmail", { topic: topic.arn, protocol: "email", endpoint: email });
  const alarm = (name: string, alarmDescription: string, metric: Metric, threshold = 0): aws.cloudwatch.MetricAlarm =>
    new aws.cloudwatch.MetricAlarm(`${name}Alarm`, {
      ...metric,
      alarmDescription,
      threshold,
      comparisonOperator: "GreaterThanThreshold",
      period: 300,
      evaluationPeriods: 1,
      treatMissingData: "notBreaching",
      alarmActions: [topic.arn],
    });
  alarm("DeadLetters", "An upload was given up", ofQueue(deadLetters, "ApproximateNumberOfMessagesVisible"));
  alarm(
    "QueueAge",
    "An upload is waiting for its result",
    ofQueue(queue, "ApproximateAgeOfOldestMessage"),
    OLDEST_SECONDS,
  );
  alarm("FailedFrames", "A frame has a failed result", ofOurs("FailedFrames"));
  alarm("UnfinishedInputs", "A bulk run could write no result for an input", ofOurs("UnfinishedInputs"));
  alarm("FailedRuns", "A bulk run stopped or broke", {
    namespace: "AWS/States",
    metricName: "ExecutionsFailed",
    dimensions: { StateMachineArn: bulk.arn },
    statistic: "Sum",
  });
  return topic;
}
