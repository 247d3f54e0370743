import { Logger } from "@aws-lambda-powertools/logger";
import { Metrics, MetricUnit } from "@aws-lambda-powertools/metrics";
import { METRICS_NAMESPACE, type MetricName } from "../packages/pipeline/cloud/terms.ts";
import { frameTotal, type Outcome } from "../packages/pipeline/process-input.ts";

/** Made on use, since it reads its level from the environment. */
export const logger = (): Logger => new Logger();

export function recordMetrics(counts: Partial<Record<MetricName, number>>): void {
  const metrics = new Metrics({ namespace: METRICS_NAMESPACE });
  for (const [name, count] of Object.entries(counts)) metrics.addMetric(name, MetricUnit.Count, count);
  metrics.publishStoredMetrics();
}

/** Counts what was done just now, and logs each failure. */
export function recordOutcomes(outcomes: Outcome[]): void {
  const totals = { Frames: 0, FailedFrames: 0 };
  for (const { name, counts, error } of outcomes.filter(({ unchanged }) => !unchanged)) {
    totals.Frames += frameTotal(counts);
    totals.FailedFrames += counts.failed;
    if (counts.failed > 0) logger().warn("failed", { input: name, error });
  }
  recordMetrics(totals);
}
