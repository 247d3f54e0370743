import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../../core/errors.ts";
import { jobOf } from "../../pipeline/cloud/deployment.ts";
import { estimateRun } from "../../pipeline/cloud/estimate.ts";
import { startRun } from "../../pipeline/cloud/executions.ts";
import { failuresFolder } from "../../pipeline/cloud/layout.ts";
import type { Failure, RunRequest } from "../../pipeline/cloud/ledger.ts";
import {
  failuresOf,
  newRunId,
  openStack,
  requestFor,
  retryRequest,
  type Stack,
  statusOf,
} from "../../pipeline/cloud/runs.ts";
import { openInput } from "../../pipeline/inputs.ts";
import { type JobSpec, openJob } from "../../pipeline/job.ts";
import { drawOverlay } from "../../report/overlay.ts";
import { addExtractionOptions, type SettingsOptions, settingsFrom } from "../options.ts";
import { describeFrames } from "../summary.ts";
import { plural, printJson, printTable, say } from "../terminal.ts";

interface Options {
  stack: string;
  json?: boolean;
  maxFailedPercent?: number;
}

interface StartOptions extends Options, SettingsOptions {
  dryRun?: boolean;
  force?: boolean;
  out?: string;
}

const FAILURES_SHOWN = 20;

function percentage(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) > 100) throw new InvalidArgumentError("It must be from 0 to 100.");
  return Number(text);
}

async function printEstimate(spec: JobSpec, prefix: string | undefined, { force, json }: StartOptions): Promise<void> {
  const estimate = await estimateRun(await openJob({ ...spec, force }, drawOverlay), spec.settings, prefix);
  if (json) return printJson(estimate);
  const { files, bytes, frames, left, sampled, dollars } = estimate;
  const about = sampled ? "about " : "";
  printTable([
    ["frames", `${about}${frames} in ${plural(files, "file")}, ${(bytes / 1e6).toFixed(1)} MB`],
    ["left to do", `${about}${left}`],
    ["price", `about $${dollars.toFixed(dollars < 1 ? 4 : 2)}, without storage and logs`],
  ]);
}

async function launch({ bulkMachine }: Stack, request: RunRequest, options: Options): Promise<void> {
  const run = newRunId();
  await startRun(bulkMachine, run, {
    ...request,
    maxFailedPercent: options.maxFailedPercent ?? request.maxFailedPercent,
  });
  if (options.json) printJson({ run });
  else printTable([[run]]);
  say(`Started. Follow it with: heatmask bulk status ${run}`);
}

async function start(input: string | undefined, options: StartOptions): Promise<void> {
  const { dryRun, force, out, scene, method, polarity, overlay, set, config } = options;
  if (dryRun && out !== undefined && input !== undefined) {
    const { storage, file } = await openInput(input);
    if (file) throw new UsageError(`${input}: a bulk run takes a folder or a prefix, not one file`);
    return printEstimate({ source: storage.place, out, settings: await settingsFrom(options) }, undefined, options);
  }
  if ([out, scene, method, polarity, overlay, set, config].some((given) => given !== undefined)) {
    throw new UsageError("a run uses the deployed settings and results bucket; others go with <input> --out --dry-run");
  }
  const stack = await openStack(options.stack);
  const request = { ...requestFor(stack.deployment, input), force };
  return dryRun
    ? printEstimate(jobOf(stack.deployment, request.from), request.prefix, options)
    : launch(stack, request, options);
}

async function status(wanted: string | undefined, options: Options): Promise<void> {
  const stack = await openStack(options.stack);
  const found = await statusOf(stack, wanted);
  const { run, state, trouble, frames, ignored = 0 } = found;
  const failures: Failure[] = [];
  for await (const failure of failuresOf(stack.work, run)) if (failures.push(failure) === FAILURES_SHOWN) break;
  if (failures.length > 0 || state === "stopped" || state === "broken") process.exitCode = 1;
  const failureLists = stack.work.place + failuresFolder(run);
  if (options.json) return printJson({ ...found, failures, failureLists });
  printTable([
    [state, [run, trouble].filter(Boolean).join(": ")],
    ...(frames && found.rounds ? [["so far", describeFrames({ ...frames, ignored })]] : []),
    ...failures.map(({ error }) => ["failed", error?.message ?? ""]),
    ...(failures.length > 0 ? [["all in", failureLists]] : []),
  ]);
}

async function retry(wanted: string | undefined, options: Options): Promise<void> {
  const stack = await openStack(options.stack);
  return launch(stack, retryRequest(await statusOf(stack, wanted)), options);
}

export function define(command: Command): void {
  command.description("Drive the deployed bulk machine.");
  const subcommand = (name: string, description: string): Command =>
    command
      .command(name)
      .description(description)
      .option("--stack <file>", "the outputs of sst deploy", ".sst/outputs.json")
      .option("--json", "print JSON");
  const threshold = [
    "--max-failed-percent <n>",
    "stop when more frames fail; the deployed setting by default",
    percentage,
  ] as const;
  const run = ["[run]", "a run's id; by default the last that was started with this command"] as const;

  const starting = subcommand("start", "do whatever is missing or stale, and print the run's id")
    .argument("[input]", "archive, uploads, or an s3:// prefix within one of them")
    .option("--dry-run", "only tell the frames, the work left and the price")
    .option("--force", "redo frames whose results are current")
    .option(...threshold)
    .option("--out <place>", "with --dry-run: price any input without a stack, under the options below");
  addExtractionOptions(starting).action(start);
  subcommand("status", "show how a run stands, and what failed")
    .argument(...run)
    .action(status);
  subcommand("retry", "redo a run's failures, or go on with one that was cut off")
    .argument(...run)
    .option(...threshold)
    .action(retry);
}
