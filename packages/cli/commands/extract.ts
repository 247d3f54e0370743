import type { Command } from "commander";
import { extractAll } from "../../library/extract-all.ts";
import { frameTotal } from "../../pipeline/process-input.ts";
import { addExtractionOptions, type SettingsOptions, settingsFrom, wholeNumber } from "../options.ts";
import { openProgress } from "../progress.ts";
import { describeFrames } from "../summary.ts";
import { say } from "../terminal.ts";

interface Options extends SettingsOptions {
  out: string;
  jobs?: number;
  force?: boolean;
  watch?: boolean;
}

const EXAMPLES = `
For a/b.png it writes a/b.png.mask.png and then a/b.png.json. A rerun does only what has changed.
Exit status: 0 all done, 1 some input failed and the rest were done, 2 wrong usage.

Examples:
  heatmask extract card/ --out results --overlay
  heatmask extract s3://archive/2026/ --out s3://results/2026/ --scene object
  heatmask extract print.png --out results --method mrmkl --set mrmkl.intrinsic=1`;

async function keepWatching(inputs: string[], options: Options): Promise<void> {
  const { watch } = await import("../../library/watch.ts");
  const { out, jobs, force } = options;
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  await watch(inputs, {
    out,
    settings: await settingsFrom(options),
    jobs,
    force,
    signal: stop.signal,
    onReady: () => say(`Watching ${inputs.join(", ")}; Ctrl-C stops. Results go to ${out}`),
    onTrouble: say,
    onOutcome: ({ name, status, unchanged, error }) => unchanged || say(`${status}: ${error?.message ?? name}`),
  });
}

async function run(inputs: string[], options: Options): Promise<void> {
  if (options.watch) return keepWatching(inputs, options);
  const { out, jobs, force } = options;
  const settings = await settingsFrom(options);
  const progress = await openProgress();
  const started = performance.now();
  const summary = await extractAll(inputs, {
    out,
    settings,
    jobs,
    force,
    onStart: progress.start,
    onOutcome: ({ status, error }) => progress.step(error && `${status}: ${error.message}`),
  }).finally(() => progress.stop());
  const whereabouts = frameTotal(summary) > 0 ? ` Results are in ${out}` : "";
  say(describeFrames(summary, (performance.now() - started) / 1000) + whereabouts);
  if (summary.failed > 0) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .description("Find the targets in thermal frames, and write a mask and a JSON file for each frame.")
    .argument("<input...>", "files, folders (read recursively) or s3://bucket/prefix")
    .requiredOption("--out <place>", "a folder or s3://bucket/prefix for the results");
  addExtractionOptions(command)
    .option("--jobs <n>", "worker threads; one for each core by default", wholeNumber)
    .option("--force", "redo frames whose results are current")
    .option("--watch", "keep running, and do each file as it arrives or changes")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
