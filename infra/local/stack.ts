import * as features from "../../functions/features.ts";
import * as finish from "../../functions/finish.ts";
import * as plan from "../../functions/plan.ts";
import * as solve from "../../functions/solve.ts";
import * as split from "../../functions/split.ts";
import * as tally from "../../functions/tally.ts";
import type { Deployment } from "../../packages/pipeline/cloud/deployment.ts";
import { FOLDERS, freshId } from "../../packages/pipeline/cloud/layout.ts";
import { type CloudSettings, cloudSettingsOf } from "../../packages/pipeline/cloud/settings.ts";
import { writeJson } from "../../packages/pipeline/storage/json.ts";
import type { Storage } from "../../packages/pipeline/storage/storage.ts";
import { type FunctionName, memoryOf, TASKS, type TaskName } from "../functions.ts";
import { bulkMachine, type Machine, START_EXECUTION, uploadMachine } from "../machines.ts";
import { type Ended, execute } from "./engine.ts";
import { Meter } from "./meter.ts";

const MODULES = { split, features, solve, finish, plan, tally };

const ARNS = Object.fromEntries(
  TASKS.map((name) => [name, `arn:aws:lambda:us-east-1:000000000000:function:${name}`]),
) as Record<TaskName, string>;

export interface Wiring {
  /** Each function's ARN in the definitions. */
  functions: Record<TaskName, string>;
  upload: { arn: string; definition: Machine };
  bulk: { arn: string; definition: Machine };
}

const machineArn = (name: string): string => `arn:aws:states:us-east-1:000000000000:stateMachine:${name}`;

const WIRING: Wiring = {
  functions: ARNS,
  upload: { arn: machineArn("upload"), definition: uploadMachine(ARNS) },
  bulk: { arn: machineArn("bulk"), definition: bulkMachine(ARNS) },
};

/** The deployed machines and handlers in this process, with a meter on them. */
export class LocalStack {
  readonly meter = new Meter();
  readonly wiring: Wiring;
  /** Goes round every invocation, to watch it or to stand in for it. */
  around: (name: FunctionName, event: unknown, call: () => Promise<unknown>) => Promise<unknown> = (_, __, call) =>
    call();
  private readonly cloud: CloudSettings;

  constructor(cloud: CloudSettings, wiring = WIRING) {
    this.cloud = cloud;
    this.wiring = wiring;
    // Logs and metrics are lines on stdout, for CloudWatch to collect.
    Object.assign(process.env, { POWERTOOLS_LOG_LEVEL: "SILENT", POWERTOOLS_METRICS_DISABLED: "true" });
  }

  /** Stores the deployment and sets the functions' environment, which is why a process has one stack at a time. */
  static async deploy(work: Storage, deployment: Deployment): Promise<LocalStack> {
    const name = FOLDERS.deployments + freshId();
    await writeJson(work, name, deployment);
    Object.assign(process.env, {
      HEATMASK_WORK: work.place,
      HEATMASK_DEPLOYMENT: name,
      HEATMASK_UPLOAD_MACHINE: WIRING.upload.arn,
      HEATMASK_BULK_MACHINE: WIRING.bulk.arn,
    });
    return new LocalStack(cloudSettingsOf(deployment.settings));
  }

  invoke(name: FunctionName, event: unknown, handler: (event: never) => Promise<unknown>): Promise<unknown> {
    const call = (): Promise<unknown> => handler(event as never);
    return this.meter.invocation(memoryOf(name, this.cloud), () => this.around(name, event, call));
  }

  private invokeTask(resource: string, event: unknown): Promise<unknown> {
    const name = TASKS.find((each) => this.wiring.functions[each] === resource);
    if (!name) throw new Error(`no function is ${resource}`);
    return this.invoke(name, event, MODULES[name].handler);
  }

  runUpload(input: unknown): Promise<Ended> {
    return this.meter.express(() =>
      execute(this.wiring.upload, freshId(), input, (...task) => this.invokeTask(...task)),
    );
  }

  /** Runs the bulk machine, and then any execution that it starts to take over. */
  async runBulk(name: string, input: unknown): Promise<Ended> {
    let successor: { Name: string; Input: unknown } | undefined;
    const ended = await execute(this.wiring.bulk, name, input, async (resource, event) => {
      if (resource !== START_EXECUTION) return this.invokeTask(resource, event);
      successor = event as typeof successor;
      return {};
    });
    this.meter.transitions += ended.transitions;
    return successor ? this.runBulk(successor.Name, successor.Input) : ended;
  }
}
