import {
  DescribeExecutionCommand,
  SFNClient,
  StartExecutionCommand,
  StartSyncExecutionCommand,
} from "@aws-sdk/client-sfn";
import type { Batch, Report } from "./batch.ts";
import type { RunRequest } from "./ledger.ts";
import type { Ticket } from "./packs.ts";

/** Where AWS has a second host for synchronous executions, another server has none. */
const ownServer = Boolean(process.env.AWS_ENDPOINT_URL ?? process.env.AWS_ENDPOINT_URL_SFN);

const clients = new Map<string, SFNClient>();

/** The client for the region in a machine's or an execution's ARN. */
function clientFor(arn: string): SFNClient {
  const region = arn.split(":")[3];
  const client = clients.get(region) ?? new SFNClient({ region, disableHostPrefix: ownServer });
  clients.set(region, client);
  return client;
}

/** Takes a batch through the Express machine, and waits. A failed execution gives its error. */
export async function runBatch(stateMachineArn: string, batch: Batch): Promise<Report | { error: string }> {
  const input = JSON.stringify({ batch } satisfies Ticket);
  const { status, output, error } = await clientFor(stateMachineArn).send(
    new StartSyncExecutionCommand({ stateMachineArn, input }),
  );
  return status === "SUCCEEDED" && output ? (JSON.parse(output) as Report) : { error: error ?? String(status) };
}

/** Starts a run of the bulk machine, unless one of that name has been started already. */
export async function startRun(stateMachineArn: string, name: string, request: RunRequest): Promise<void> {
  try {
    const input = JSON.stringify(request);
    await clientFor(stateMachineArn).send(new StartExecutionCommand({ stateMachineArn, name, input }));
  } catch (error) {
    if ((error as Error).name !== "ExecutionAlreadyExists") throw error;
  }
}

export interface Execution {
  status: string;
  /** As it was given, so it may be no RunRequest. */
  input: unknown;
  trouble: string;
}

export async function describeExecution(executionArn: string): Promise<Execution | undefined> {
  try {
    const found = await clientFor(executionArn).send(new DescribeExecutionCommand({ executionArn }));
    const trouble = [found.error, found.cause].filter(Boolean).join(": ");
    return { status: String(found.status), input: JSON.parse(found.input ?? "{}"), trouble };
  } catch (error) {
    if ((error as Error).name === "ExecutionDoesNotExist") return undefined;
    throw error;
  }
}
