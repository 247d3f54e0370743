import type { SourceName } from "../../packages/pipeline/cloud/deployment.ts";
import type { RunRequest } from "../../packages/pipeline/cloud/ledger.ts";
import { executionArn } from "../../packages/pipeline/cloud/terms.ts";
import { STAGES, type TaskName } from "../functions.ts";
import { bulkMachine, uploadMachine } from "../machines.ts";
import { SERVICE } from "./lambdas.ts";
import { serviceRole } from "./roles.ts";

const STATES = "states.amazonaws.com";

export type Machines = Record<"upload" | "bulk", aws.sfn.StateMachine>;

export function defineMachines(functions: Record<TaskName, $util.Output<string>>): Machines {
  const arns = $util.output(functions);
  const upload = new aws.sfn.StateMachine("UploadMachine", {
    name: `${SERVICE}-upload`,
    type: "EXPRESS",
    definition: arns.apply((known) => JSON.stringify(uploadMachine(known))),
    roleArn: serviceRole("UploadMachine", STATES, {
      Action: ["lambda:InvokeFunction"],
      Resource: STAGES.map((stage) => functions[stage]),
    }),
  });

  // It starts executions of itself, so its role needs its ARN before it exists.
  const name = `${SERVICE}-bulk`;
  const self = arns.plan.apply((arn) => {
    const [, partition, , region, account] = arn.split(":");
    return `arn:${partition}:states:${region}:${account}:stateMachine:${name}`;
  });
  const children = self.apply((arn) => executionArn(`${arn}/*`, "*"));
  const bulk = new aws.sfn.StateMachine("BulkMachine", {
    name,
    type: "STANDARD",
    definition: arns.apply((known) => JSON.stringify(bulkMachine(known))),
    roleArn: serviceRole(
      "BulkMachine",
      STATES,
      { Action: ["lambda:InvokeFunction"], Resource: Object.values(functions) },
      { Action: ["states:StartExecution"], Resource: [self] },
      {
        Action: ["states:DescribeExecution", "states:StopExecution", "states:RedriveExecution"],
        Resource: [children, self.apply((arn) => executionArn(arn, "*"))],
      },
    ),
  });
  return { upload, bulk };
}

/** A scheduled run is an ordinary one, which passes over whatever is current. */
export function defineSchedules(scheduleExpression: string, bulk: aws.sfn.StateMachine, sources: SourceName[]): void {
  const roleArn = serviceRole("Schedule", "scheduler.amazonaws.com", {
    Action: ["states:StartExecution"],
    Resource: [bulk.arn],
  });
  for (const from of sources) {
    new aws.scheduler.Schedule(`Schedule-${from}`, {
      scheduleExpression,
      flexibleTimeWindow: { mode: "OFF" },
      target: { arn: bulk.arn, roleArn, input: JSON.stringify({ from } satisfies RunRequest) },
    });
  }
}
