import manifest from "../../package.json" with { type: "json" };
import type { CloudSettings } from "../../packages/pipeline/cloud/settings.ts";
import { type FunctionName, memoryOf, START_SECONDS, TASK_SECONDS } from "../functions.ts";
import type { Permission } from "../policies.ts";

/** It finds its WebAssembly beside itself, so it cannot be bundled. SST installs sharp unasked. */
const JPEG_LS = "@cornerstonejs/codec-charls";

export const SERVICE = `${$app.name}-${$app.stage}`;

export function defineFunction(
  name: FunctionName,
  cloud: CloudSettings,
  permissions: $util.Output<Permission[]>,
  environment: Record<string, $util.Input<string>>,
): sst.aws.Function {
  return new sst.aws.Function(name[0].toUpperCase() + name.slice(1), {
    handler: `functions/${name}.handler`,
    runtime: "nodejs24.x",
    architecture: "arm64",
    memory: `${memoryOf(name, cloud)} MB`,
    timeout: `${name === "start" ? START_SECONDS : TASK_SECONDS} seconds`,
    permissions,
    environment: { ...environment, POWERTOOLS_SERVICE_NAME: SERVICE },
    copyFiles: [{ from: "packages/kernels/kernels.wasm", to: "kernels.wasm" }],
    nodejs: { install: { [JPEG_LS]: manifest.dependencies[JPEG_LS] } },
    dev: false,
    transform: { logGroup: { retentionInDays: cloud.logDays } },
  });
}
