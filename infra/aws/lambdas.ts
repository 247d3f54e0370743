import type { CloudSettings } from "../../packages/pipeline/cloud/settings.ts";
import { type FunctionName, memoryOf, packingOf, START_SECONDS, TASK_SECONDS } from "../functions.ts";
import type { Permission } from "../policies.ts";

export const SERVICE = `${$app.name}-${$app.stage}`;

export function defineFunction(
  name: FunctionName,
  cloud: CloudSettings,
  permissions: $util.Output<Permission[]>,
  environment: Record<string, $util.Input<string>>,
): sst.aws.Function {
  return new sst.aws.Function(name[0].toUpperCase() + name.slice(1), {
    ...packingOf(name),
    runtime: "nodejs24.x",
    architecture: "arm64",
    memory: `${memoryOf(name, cloud)} MB`,
    timeout: `${name === "start" ? START_SECONDS : TASK_SECONDS} seconds`,
    permissions,
    environment: { ...environment, POWERTOOLS_SERVICE_NAME: SERVICE },
    dev: false,
    transform: { logGroup: { retentionInDays: cloud.logDays } },
  });
}
