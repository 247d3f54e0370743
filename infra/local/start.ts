import { join } from "node:path";
import { Command } from "commander";
import { addExtractionOptions, type SettingsOptions, settingsFrom, wholeNumber } from "../../packages/cli/options.ts";
import { describeFrames } from "../../packages/cli/summary.ts";
import { plural, printJson, printTable, runProgram, say } from "../../packages/cli/terminal.ts";
import { UsageError } from "../../packages/core/errors.ts";
import { simulateSet } from "../../packages/library/simulate.ts";
import { readResult } from "../../packages/pipeline/freshness.ts";
import { frameTotal } from "../../packages/pipeline/process-input.ts";
import { mergeSettings, resolveSettings } from "../../packages/pipeline/settings-file.ts";
import { openStorage } from "../../packages/pipeline/storage/index.ts";
import { dollarsPerMillion, type LocalRun, runLocally } from "./run.ts";

const DEMO = "heatmask-demo";

interface Options extends SettingsOptions {
  out?: string;
  batchSize?: number;
  force?: boolean;
  json?: boolean;
}

function printUsage({ summary, usage }: LocalRun): void {
  const { requests, transitions, invocations, gbSeconds } = usage;
  const frames = frameTotal(summary.frames);
  printJson({
    frames,
    ...summary.frames,
    requests,
    transitions,
    invocations,
    gbSeconds: Number(gbSeconds.toFixed(3)),
    dollarsPerMillion: dollarsPerMillion(usage, frames),
  });
}

async function run(input: string, out: string, options: Options): Promise<void> {
  const settings = mergeSettings(await settingsFrom(options), { cloud: { batchFrames: options.batchSize } });
  resolveSettings(settings);
  const done = await runLocally(input, { out, settings, force: options.force });
  const { summary, failures, usage } = done;
  for (const { error } of failures) say(`failed: ${error?.message}`);
  say(describeFrames({ ...summary.frames, ignored: summary.ignored }));
  say(`It took ${plural(usage.invocations, "function call")} and ${plural(usage.transitions, "state transition")}.`);
  say(`Masks (*.mask.png), JSON (*.json)${options.overlay ? " and overlays (*.overlay.jpg)" : ""} are in ${out}`);
  if (options.json) printUsage(done);
  if (summary.frames.failed > 0) process.exitCode = 1;
}

async function printFindings(place: string, names: string[]): Promise<void> {
  const out = await openStorage(place);
  const rows = [["frame", "method", "target", "patches", "area (px)", "centre"]];
  for (const name of names) {
    const { settings, targets = [] } = (await readResult(out, name)) ?? {};
    if (targets.length === 0) rows.push([name, "", "none"]);
    for (const { polarity, patches, area, centroid } of targets) {
      rows.push([name, settings?.method, polarity, patches, area, centroid.map(Math.round).join(", ")].map(String));
    }
  }
  printTable(rows);
}

async function demonstrate(options: Options): Promise<void> {
  const { out = join(DEMO, "results") } = options;
  say(`Simulating hand prints 1, 60 and 120 s after the touch, in ${join(DEMO, "images")}`);
  const names = await simulateSet(DEMO, { shapes: ["hand"], ages: [1, 60, 120], cold: 0 });
  await run(join(DEMO, "images"), out, { ...options, overlay: true, force: true });
  if (!options.json) await printFindings(out, names);
}

async function main(input: string | undefined, options: Options): Promise<void> {
  if (input === undefined) return demonstrate(options);
  if (options.out === undefined) throw new UsageError("say where the results go, with --out <place>");
  return run(input, options.out, options);
}

const program = new Command("npm start --")
  .description("Run the deployed state machine and its functions in this process.")
  .exitOverride()
  .argument("[input]", "a file, a folder or s3://bucket/prefix; without one, simulated hand prints")
  .option("--out <place>", "a folder or s3://bucket/prefix for the results");
addExtractionOptions(program)
  .option("--batch-size <n>", "the most frames in one batch", wholeNumber)
  .option("--force", "redo frames whose results are current")
  .option("--json", "print what was counted, and its price")
  .action(main);

await runProgram(program);
