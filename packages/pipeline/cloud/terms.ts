// What the functions and the infrastructure must agree on. A deploy loads this, so it imports nothing.

/** Lambda's own troubles, which say nothing about the batch. */
export const SERVICE_ERRORS = [
  "Lambda.ServiceException",
  "Lambda.AWSLambdaException",
  "Lambda.SdkClientException",
  "Lambda.ClientExecutionTimeoutException",
  "Lambda.TooManyRequestsException",
];

export const STORAGE_ERROR = "StorageError";

/** The starter begins no further execution after this long, so that the last one ends before the function does. */
export const STARTING_SECONDS = 15;

export const METRICS_NAMESPACE = "heatmask";

export type MetricName = "Frames" | "FailedFrames" | "BrokenBatches" | "UnfinishedInputs";

export function executionArn(machineArn: string, name: string): string {
  return `${machineArn.replace(":stateMachine:", ":execution:")}:${name}`;
}
