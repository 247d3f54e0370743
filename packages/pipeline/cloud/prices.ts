import type { requestCounts } from "../storage/storage.ts";

/** What AWS charges for. Storage and logs are left out. */
export interface Usage {
  requests: typeof requestCounts;
  /** Of the Standard machine. */
  transitions: number;
  invocations: number;
  gbSeconds: number;
  expressExecutions?: number;
  expressGbSeconds?: number;
  queueRequests?: number;
}

/** List prices in us-east-1, in dollars for a million of each; Lambda on arm64. */
const PRICES = {
  read: 0.4,
  write: 5,
  transition: 25,
  invocation: 0.2,
  gbSecond: 13.3334,
  expressExecution: 1,
  expressGbSecond: 16.67,
  queueRequest: 0.4,
};

export function costByService(usage: Usage): Record<"s3" | "stepFunctions" | "lambda" | "sqs", number> {
  const { requests, transitions, invocations, gbSeconds } = usage;
  const { expressExecutions = 0, expressGbSeconds = 0, queueRequests = 0 } = usage;
  const express = expressExecutions * PRICES.expressExecution + expressGbSeconds * PRICES.expressGbSecond;
  return {
    s3: ((requests.get + requests.head) * PRICES.read + (requests.put + requests.list) * PRICES.write) / 1e6,
    stepFunctions: (transitions * PRICES.transition + express) / 1e6,
    lambda: (invocations * PRICES.invocation + gbSeconds * PRICES.gbSecond) / 1e6,
    sqs: (queueRequests * PRICES.queueRequest) / 1e6,
  };
}

export function dollars(usage: Usage): number {
  return Object.values(costByService(usage)).reduce((sum, part) => sum + part);
}
