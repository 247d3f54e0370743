import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { executionArn } from "../../packages/pipeline/cloud/terms.ts";
import type { Ended } from "./engine.ts";
import type { LocalStack } from "./stack.ts";

interface Call {
  stateMachineArn: string;
  executionArn: string;
  name: string;
  input: string;
}

export interface StepFunctionsServer {
  /** Runs the bulk executions that have been started, one after the other, and tells how many there were. */
  drain(): Promise<number>;
  close(): void;
}

const described = ({ output, error }: Ended): object =>
  error
    ? { status: "FAILED", error: error.name, cause: error.message }
    : { status: "SUCCEEDED", output: JSON.stringify(output) };

/** Answers the SDK's calls to Step Functions from a local stack, and points this process's SDK at itself. */
export async function serveStepFunctions(current: () => LocalStack): Promise<StepFunctionsServer> {
  const executions = new Map<string, { name: string; input: string; ended?: Ended }>();
  const actions: Record<string, (call: Call) => Promise<object>> = {
    StartSyncExecution: async ({ input }) => described(await current().runUpload(JSON.parse(input))),
    async StartExecution({ stateMachineArn, name, input }) {
      const arn = executionArn(stateMachineArn, name);
      if (executions.has(arn)) return { __type: "ExecutionAlreadyExists" };
      executions.set(arn, { name, input });
      return { executionArn: arn };
    },
    async DescribeExecution(call) {
      const { input, ended } = executions.get(call.executionArn) ?? {};
      return input
        ? { input, ...(ended ? described(ended) : { status: "RUNNING" }) }
        : { __type: "ExecutionDoesNotExist" };
    },
  };
  const server = createServer((request, response) => {
    const action = actions[String(request.headers["x-amz-target"]).split(".")[1]];
    void json(request)
      .then((call) => action(call as Call))
      .then((answer) => response.writeHead("__type" in answer ? 400 : 200).end(JSON.stringify(answer)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  process.env.AWS_ENDPOINT_URL_SFN = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    async drain() {
      const started = [...executions.values()].filter(({ ended }) => !ended);
      for (const execution of started)
        execution.ended = await current().runBulk(execution.name, JSON.parse(execution.input));
      return started.length;
    },
    close: () => server.close().closeAllConnections(),
  };
}
