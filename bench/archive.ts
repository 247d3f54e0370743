// What the two cloud paths cost, counted on MinIO:
//   scripts/with-minio.sh node scripts/run.mjs bench/archive.ts [frames] [uploads] [folder of frames to repeat]
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { CreateBucketCommand, PutBucketVersioningCommand } from "@aws-sdk/client-s3";
import pMap from "p-map";
import { handler as start } from "../functions/start.ts";
import { delivery, objectCreated } from "../infra/local/events.ts";
import type { Meter } from "../infra/local/meter.ts";
import { dollarsPerMillion, runLocally } from "../infra/local/run.ts";
import { serveStepFunctions } from "../infra/local/server.ts";
import { LocalStack } from "../infra/local/stack.ts";
import { printTable } from "../packages/cli/terminal.ts";
import { simulateSet } from "../packages/library/simulate.ts";
import { costByService, type Usage } from "../packages/pipeline/cloud/prices.ts";
import { openStorage } from "../packages/pipeline/storage/index.ts";
import { s3Client } from "../packages/pipeline/storage/s3.ts";

if (!process.env.HEATMASK_TEST_S3) throw new Error("run this under scripts/with-minio.sh");

const [frames, uploads] = [Number(process.argv[2] ?? 10_000), Number(process.argv[3] ?? 100)];

/** Sending, receiving and deleting one message. */
const QUEUE_REQUESTS = 3;

async function simulated(): Promise<string> {
  await simulateSet("build/archive-frames", { ages: [60], count: 24 });
  return "build/archive-frames/images";
}

const folder = process.argv[4] ?? (await simulated());
const samples = readdirSync(folder).map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));

async function fill(place: string, count: number): Promise<string[]> {
  const storage = await openStorage(place);
  const put = async (index: number): Promise<string> => {
    const sample = samples[index % samples.length];
    const name = String(index).padStart(7, "0") + extname(sample.name);
    await storage.write(name, sample.bytes);
    return name;
  };
  return pMap(Array(count).keys(), put, { concurrency: 8 });
}

function column(title: string, count: number, redone: number, usage: Usage, meter?: Meter): string[] {
  const { get, head, put, list } = usage.requests;
  const working = { ...usage, gbSeconds: usage.gbSeconds - (meter?.waitingGbSeconds ?? 0) };
  const each = [get + head, put, list, usage.transitions, usage.invocations, usage.gbSeconds];
  return [
    title,
    String(count),
    String(redone),
    ...each.map((total) => (total / count).toFixed(4)),
    ...Object.values(costByService(usage)).map((part) => ((1e6 * part) / count).toFixed(2)),
    ...[usage, working].map((counted) => dollarsPerMillion(counted, count).toFixed(2)),
  ];
}

async function archiveRun(title: string): Promise<string[]> {
  let meter: Meter | undefined;
  const options = { out: "s3://results/archive", onStack: (stack: LocalStack) => (meter = stack.meter) };
  const { summary, usage } = await runLocally("s3://archive", options);
  if (summary.frames.ok + summary.frames.empty !== frames) throw new Error(JSON.stringify(summary.frames));
  return column(title, frames, frames - summary.frames.unchanged, usage, meter);
}

async function singleUploads(): Promise<string[]> {
  const names = await fill("s3://uploads", uploads);
  const places = { uploads: { source: "s3://uploads/", out: "s3://results/uploads/" } };
  const stack = await LocalStack.deploy(await openStorage("s3://work"), { settings: {}, places });
  const server = await serveStepFunctions(() => stack);
  for (const name of names) {
    const answer = await stack.invoke("start", delivery([objectCreated("uploads", name)]), start);
    if (JSON.stringify(answer) !== '{"batchItemFailures":[]}') throw new Error(`${name} was not done`);
  }
  server.close();
  const usage = { ...stack.meter.usage(), queueRequests: QUEUE_REQUESTS * uploads };
  return column("uploads", uploads, uploads, usage, stack.meter);
}

for (const Bucket of ["archive", "uploads", "results", "work"])
  await s3Client.send(new CreateBucketCommand({ Bucket }));
await s3Client.send(
  new PutBucketVersioningCommand({ Bucket: "uploads", VersioningConfiguration: { Status: "Enabled" } }),
);
await fill("s3://archive", frames);

const labels = [
  "",
  "frames",
  "frames done",
  ...["GETs and HEADs", "PUTs", "LISTs", "transitions", "invocations", "GB-seconds"].map((what) => `${what} a frame`),
  ...["S3", "Step Functions", "Lambda", "SQS", "in all", "without waits for MinIO"].map(
    (what) => `$ a million: ${what}`,
  ),
];
const columns = [await archiveRun("archive"), await archiveRun("second run"), await singleUploads()];
printTable(labels.map((label, row) => [label, ...columns.map((cells) => cells[row])]));
