import { spawnSync } from "node:child_process";
import type { Deployment, SourceName, StackOutputs } from "../../packages/pipeline/cloud/deployment.ts";
import { FOLDERS } from "../../packages/pipeline/cloud/layout.ts";
import { sha256 } from "../../packages/pipeline/hash.ts";
import type { CheckedSettings } from "../check-settings.ts";
import { type FunctionName, TASKS, type TaskName } from "../functions.ts";
import { type Permission, storagePermissions, withSlash } from "../policies.ts";
import { defineAlarms } from "./alarms.ts";
import { defineBuckets } from "./buckets.ts";
import { defineFunction } from "./lambdas.ts";
import { defineQueues, subscribe } from "./queues.ts";
import { allowing } from "./roles.ts";
import { defineMachines, defineSchedules } from "./workflows.ts";

function node(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: $cli.paths.root, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr.trim());
  return stdout;
}

/** Builds the kernels, and stops the deploy at a mistake in the settings. */
function checkedSettings(path: string): CheckedSettings {
  node("scripts/ready.mjs");
  return JSON.parse(node("scripts/run.mjs", "infra/check-settings.ts", path)) as CheckedSettings;
}

const placeOf = (bucket: sst.aws.Bucket): $util.Output<string> => $interpolate`s3://${bucket.name}/`;

/** Lets a device add objects under the prefix in its own `device` tag, and nothing else. */
function defineDevicePolicy(uploads: sst.aws.Bucket): aws.iam.Policy {
  const own = uploads.arn.apply((arn) => `${arn}/\${aws:PrincipalTag/device}/*`);
  return new aws.iam.Policy("DevicePolicy", {
    policy: allowing({ Action: ["s3:PutObject", "s3:AbortMultipartUpload"], Resource: [own] }),
  });
}

export function defineStack(settingsPath: string): Record<keyof StackOutputs, $util.Output<string>> {
  const { settings, cloud, galleries } = checkedSettings(settingsPath);
  const buckets = defineBuckets();
  const [uploads, results, work] = [placeOf(buckets.uploads), placeOf(buckets.results), placeOf(buckets.work)];
  // The archive is only a name here: no resource of the stack touches its configuration.
  const places = $util.all([uploads, results]).apply(([source, out]): Deployment["places"] => ({
    uploads: { source, out: `${out}uploads/` },
    ...(cloud.archive && { archive: { source: withSlash(cloud.archive.place), out: `${out}archive/` } }),
  }));
  const content = places.apply((known) => JSON.stringify({ settings, places: known } satisfies Deployment));
  const deployment = new aws.s3.BucketObjectv2(
    "Deployment",
    { bucket: buckets.work.name, key: content.apply((text) => `${FOLDERS.deployments}${sha256(text)}.json`), content },
    { retainOnDelete: true },
  ).key;

  const { partition } = aws.getPartitionOutput({});
  const around = $util.output({ partition, work, places, galleries, kmsKey: cloud.archive?.kmsKey });
  const rights = (name: FunctionName): $util.Output<Permission[]> =>
    around.apply((known) => storagePermissions(name, known));
  const environment = { HEATMASK_WORK: work, HEATMASK_DEPLOYMENT: deployment };
  const tasks = TASKS.map((name) => [name, defineFunction(name, cloud, rights(name), environment).arn]);
  const machines = defineMachines(Object.fromEntries(tasks) as Record<TaskName, $util.Output<string>>);

  const queues = defineQueues(buckets.uploads);
  const starting = $util.output([
    { actions: ["states:StartSyncExecution"], resources: [machines.upload.arn] },
    { actions: ["states:StartExecution"], resources: [machines.bulk.arn] },
    { actions: ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"], resources: [queues.queue.arn] },
  ]);
  const starter = defineFunction(
    "start",
    cloud,
    rights("start").apply((storage) => starting.apply((others) => [...storage, ...others])),
    { ...environment, HEATMASK_UPLOAD_MACHINE: machines.upload.arn, HEATMASK_BULK_MACHINE: machines.bulk.arn },
  );
  subscribe(starter, queues.queue, cloud.uploadConcurrency);

  const sources: SourceName[] = cloud.archive ? ["uploads", "archive"] : ["uploads"];
  if (cloud.schedule) defineSchedules(cloud.schedule, machines.bulk, sources);
  return {
    uploads,
    results,
    work,
    deployment,
    bulkMachine: machines.bulk.arn,
    deadLetterQueue: queues.deadLetters.arn,
    alarmTopic: defineAlarms(queues, machines.bulk, cloud.alarmEmail).arn,
    devicePolicy: defineDevicePolicy(buckets.uploads).arn,
  };
}
