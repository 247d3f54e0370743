import type { Verdict } from "../packages/pipeline/cloud/tally.ts";
import { SERVICE_ERRORS, STORAGE_ERROR } from "../packages/pipeline/cloud/terms.ts";
import { EXPRESS_SECONDS, STAGES, type Stage, TASK_SECONDS, type TaskName } from "./functions.ts";

// Amazon States Language, in the JSONPath subset that the local engine runs as AWS does.

export interface State {
  Type: string;
  Resource?: string;
  ItemProcessor?: Machine;
  [field: string]: unknown;
}

export interface Machine {
  StartAt: string;
  States: Record<string, State>;
  [field: string]: unknown;
}

export const START_EXECUTION = "arn:aws:states:::states:startExecution";

const retry = (ErrorEquals: string[], MaxAttempts: number, MaxDelaySeconds: number): object => ({
  ErrorEquals,
  MaxAttempts,
  IntervalSeconds: 1,
  BackoffRate: 2,
  MaxDelaySeconds,
  JitterStrategy: "FULL",
});

/** The timeout is the function's own and a little, so that no attempt is still running beside the next. */
function task(Resource: string, fields: object): State {
  return { Type: "Task", Resource, TimeoutSeconds: TASK_SECONDS + 30, ...fields };
}

const stateName = (stage: Stage): string => stage[0].toUpperCase() + stage.slice(1);

/** Split, Features, Solve and Finish, one after the other. */
function stageStates(arns: Record<Stage, string>, onError: object): Machine["States"] {
  const states = STAGES.map((stage, index) => {
    const next = STAGES[index + 1];
    return [stateName(stage), task(arns[stage], { ...onError, ...(next ? { Next: stateName(next) } : { End: true }) })];
  });
  return Object.fromEntries(states);
}

/** Express: takes a batch of uploads through the four stages, and gives its report. */
export function uploadMachine(arns: Record<Stage, string>): Machine {
  return {
    Comment: "One batch of uploads through the four stages",
    TimeoutSeconds: EXPRESS_SECONDS,
    StartAt: "Split",
    States: stageStates(arns, { Retry: [retry([...SERVICE_ERRORS, STORAGE_ERROR], 4, 8)] }),
  };
}

/** A batch that breaks ends with its error's name, for the tally to cut it up or try it again. */
function batchProcessor(arns: Record<Stage, string>): Machine {
  return {
    ProcessorConfig: { Mode: "DISTRIBUTED", ExecutionType: "STANDARD" },
    StartAt: "Split",
    States: {
      ...stageStates(arns, {
        Retry: [retry(SERVICE_ERRORS, 12, 120), retry([STORAGE_ERROR], 4, 30)],
        Catch: [{ ErrorEquals: ["States.ALL"], Next: "Broken" }],
      }),
      Broken: { Type: "Pass", Parameters: { "error.$": "$.Error" }, End: true },
    },
  };
}

/** Standard: plans a page, runs its batches, tallies them, and repeats. Its input is a RunRequest. */
export function bulkMachine(arns: Record<TaskName, string>): Machine {
  const Retry = [retry(["UsageError"], 0, 1), retry(["States.ALL"], 10, 120)];
  const when = (next: Verdict["next"], Next: string): object => ({ Variable: "$.next", StringEquals: next, Next });
  const execution = { "id.$": "$$.Execution.Id", "name.$": "$$.Execution.Name" };
  return {
    Comment: "A whole bucket or prefix through the four stages, a batch at a time",
    StartAt: "Plan",
    States: {
      Plan: task(arns.plan, { Parameters: { "input.$": "$", execution }, Retry, Next: "Batches" }),
      Batches: {
        Type: "Map",
        Label: "Batches",
        ItemsPath: "$.batches",
        ItemSelector: { "id.$": "$$.Map.Item.Value" },
        MaxConcurrencyPath: "$.concurrency",
        ItemProcessor: batchProcessor(arns),
        ResultPath: "$.errors",
        Next: "Tally",
      },
      Tally: task(arns.tally, { Retry, Next: "More" }),
      More: {
        Type: "Choice",
        Choices: [when("plan", "Plan"), when("continue", "Continue"), when("stop", "Stopped")],
        Default: "Finished",
      },
      Continue: task(START_EXECUTION, {
        Comment: "A new execution takes over before this one's history is full",
        Parameters: {
          "StateMachineArn.$": "$$.StateMachine.Id",
          "Name.$": "$.ledger",
          Input: { "ledger.$": "$.ledger" },
        },
        Retry: [retry(["States.ALL"], 10, 120)],
        End: true,
      }),
      Stopped: { Type: "Fail", Error: "TooManyFailures", Cause: "More frames failed than maxFailedPercent allows" },
      Finished: { Type: "Succeed" },
    },
  };
}
