import "core-js/actual/promise/with-resolvers.js";
import { StateMachine, type StateMachineDefinition } from "aws-local-stepfunctions";
import { executionArn } from "../../packages/pipeline/cloud/terms.ts";
import type { Machine, State } from "../machines.ts";

const MAX_PAYLOAD_BYTES = 256 << 10;

export type Invoke = (resource: string, event: unknown) => Promise<unknown>;

export interface Ended {
  output?: unknown;
  error?: Error;
  /** As Standard executions are charged: each state entered, each retry, and each execution's end. */
  transitions: number;
}

/** A value as it arrives after a trip through Step Functions. */
function overTheWire(value: unknown): never {
  const text = JSON.stringify(value ?? null);
  if (Buffer.byteLength(text) > MAX_PAYLOAD_BYTES) {
    throw Object.assign(new Error("a payload is over 256 KiB"), { name: "States.DataLimitExceeded" });
  }
  return JSON.parse(text) as never;
}

function tasksOf({ States }: Machine): [string, State][] {
  return Object.entries(States).flatMap(([name, state]): [string, State][] => {
    if (state.ItemProcessor) return tasksOf(state.ItemProcessor);
    return state.Type === "Task" ? [[name, state]] : [];
  });
}

/** Runs a definition in this process. Every task goes to `invoke`, as the engine would otherwise call AWS. */
export async function execute(
  machine: { arn: string; definition: Machine },
  name: string,
  input: unknown,
  invoke: Invoke,
): Promise<Ended> {
  const tasks = tasksOf(machine.definition);
  const forEachTask = <T>(make: (state: State) => T): Record<string, T> =>
    Object.fromEntries(tasks.map(([task, state]) => [task, make(state)]));
  const handlers = forEachTask(
    ({ Resource = "" }) =>
      async (event: unknown) =>
        overTheWire(await invoke(Resource, overTheWire(event))),
  );
  // The tests validate the definitions; doing it for each execution would take longer than a small batch.
  const engine = new StateMachine(machine.definition as unknown as StateMachineDefinition, {
    validationOptions: { noValidate: true },
  });
  const { result, eventLogs } = engine.run(overTheWire(input), {
    context: { Execution: { Name: name, Id: executionArn(machine.arn, name) }, StateMachine: { Id: machine.arn } },
    overrides: { taskResourceLocalHandlers: handlers, retryIntervalOverrides: forEachTask(() => 0) },
  });
  const ending = result.then(
    (output) => ({ output }),
    (error: Error) => ({ error: error.cause instanceof Error ? error.cause : error }),
  );
  let transitions = 1;
  for await (const { type } of eventLogs) {
    // A Distributed Map's iteration costs a transition to start and, being an execution, one to end.
    if (type === "MapIterationStarted") transitions += 2;
    if (type === "StateEntered" || type === "StateRetried") transitions++;
  }
  return { ...(await ending), transitions };
}
