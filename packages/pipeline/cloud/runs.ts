import { readFile } from "node:fs/promises";
import { messageOf, UsageError } from "../../core/errors.ts";
import { parseSettings } from "../settings-file.ts";
import { openStorage } from "../storage/index.ts";
import { readJson, requireJson } from "../storage/json.ts";
import type { Storage } from "../storage/storage.ts";
import { type Deployment, SOURCE_NAMES, type StackOutputs } from "./deployment.ts";
import { describeExecution } from "./executions.ts";
import { FOLDERS, failuresFolder, freshId, summaryName } from "./layout.ts";
import { type Failure, type RunRequest, type RunSummary, runId, runRequest } from "./ledger.ts";
import { executionArn } from "./terms.ts";

/** The ids of the runs that people start begin with this, and sort by time. */
const MANUAL_RUN = "run-";

/** A deployed stack, as its operator sees it. */
export interface Stack {
  bulkMachine: string;
  work: Storage;
  deployment: Deployment;
}

/** A run is `broken` when its execution ended, or was aborted, without having said so in the summary. */
export type RunStatus = Partial<Omit<RunSummary, "state">> & {
  run: string;
  request: RunRequest;
  state: RunSummary["state"] | "broken";
  trouble?: string;
};

export function newRunId(): string {
  return `${MANUAL_RUN}${new Date().toISOString().replaceAll(/[-:.]/g, "")}-${freshId().slice(0, 4)}`;
}

async function readOutputs(path: string): Promise<StackOutputs> {
  try {
    const outputs: StackOutputs = JSON.parse(await readFile(path, "utf8"));
    if (!outputs.work || !outputs.deployment || !outputs.bulkMachine) throw new Error("it names no bulk machine");
    return outputs;
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error)}; run npx sst deploy, or give its outputs file with --stack`);
  }
}

export async function openStack(outputsPath: string): Promise<Stack> {
  const outputs = await readOutputs(outputsPath);
  const work = await openStorage(outputs.work);
  return { bulkMachine: outputs.bulkMachine, work, deployment: await requireJson(work, outputs.deployment) };
}

/** The request for `archive`, `uploads`, or an s3:// prefix within either. By default, the archive if there is one. */
export function requestFor({ places }: Deployment, input = places.archive ? "archive" : "uploads"): RunRequest {
  for (const from of SOURCE_NAMES) {
    const source = places[from]?.source;
    if (source && input === from) return { from };
    if (source && `${input}/`.startsWith(source)) return { from, prefix: input.slice(source.length) };
  }
  const known = Object.entries(places).map(([name, { source }]) => `${name} (${source})`);
  throw new UsageError(`${input}: this stack reads only ${known.join(" and ")}`);
}

async function latestRun(work: Storage): Promise<string> {
  let latest: string | undefined;
  for await (const { name } of work.list({ prefix: FOLDERS.runs + MANUAL_RUN })) latest = name.split("/")[1];
  if (!latest) throw new UsageError("no run has begun yet");
  return latest;
}

/** Of this run, or of the last one that a person started. */
export async function statusOf({ work, bulkMachine }: Stack, wanted?: string): Promise<RunStatus> {
  const run = parseSettings(runId, wanted ?? (await latestRun(work)), ["run"]);
  const first = await readJson<RunSummary>(work, summaryName(run));
  if (first && first.state !== "running") return first;
  const execution = await describeExecution(first?.execution ?? executionArn(bulkMachine, run));
  // It may have ended since the summary was read.
  const summary = await readJson<RunSummary>(work, summaryName(run));
  if (summary && summary.state !== "running") return summary;
  if (!summary && !execution) throw new UsageError(`there is no run ${run}`);
  const known = { run, request: summary?.request ?? parseSettings(runRequest, execution?.input), ...summary };
  // One that succeeded with work left has handed over to another.
  if (execution?.status === "RUNNING" || execution?.status === "SUCCEEDED") return { ...known, state: "running" };
  return { ...known, state: "broken", trouble: execution?.trouble || execution?.status };
}

/** A finished run's failures; or, of one that was cut off, the same again, which passes over what is done. */
export function retryRequest({ run, state, request }: RunStatus): RunRequest {
  if (state === "running") throw new UsageError(`${run} is still running`);
  return state === "finished" ? { from: request.from, retry: run, maxFailedPercent: 100 } : request;
}

export async function* failuresOf(work: Storage, run: string): AsyncIterable<Failure> {
  for await (const { name } of work.list({ prefix: failuresFolder(run) }))
    yield* await requireJson<Failure[]>(work, name);
}
