import type { Command } from "commander";
import { METHOD_NAMES } from "../../core/methods/index.ts";
import { evaluate, type Score } from "../../library/evaluate.ts";
import { addSceneOptions, addSettingsOptions, type SettingsOptions, settingsFrom } from "../options.ts";
import { openProgress } from "../progress.ts";
import { plural, printJson, printTable, say } from "../terminal.ts";

interface Options extends Omit<SettingsOptions, "method"> {
  method?: string[];
  noise?: number;
  json?: boolean;
}

const EXAMPLES = `
Each figure is a mean over the frames. A bad or unmatched file is named, and the rest are scored (exit status 1).

Examples:
  heatmask evaluate traces/
  heatmask evaluate people/ --scene object --method otsu,scc,agk-pcnn --noise 20`;

function addMethods(list: string, earlier: string[] = []): string[] {
  const names = list.split(",").flatMap((name) => (name.trim() === "all" ? METHOD_NAMES : name.trim()));
  return [...new Set([...earlier, ...names])];
}

function printScores(scores: Score[]): void {
  const rows = scores.map(({ method, ms, ...shares }) => [
    method,
    ...Object.values(shares).map((share) => share.toFixed(3)),
    ms.toFixed(1),
  ]);
  if (scores.length > 0) printTable([Object.keys(scores[0]), ...rows]);
}

async function run(set: string, { method: methods, noise, json, ...options }: Options): Promise<void> {
  const settings = await settingsFrom(options);
  const progress = await openProgress();
  const { scores, frames, problems } = await evaluate(set, {
    methods,
    settings,
    noise,
    onStart: progress.start,
    onTrial: () => progress.step(),
    onProblem: ({ message }) => progress.step(`failed: ${message}`),
  }).finally(() => progress.stop());
  if (json) printJson(scores);
  else printScores(scores);
  say(
    `${plural(frames, "frame")} scored${problems.length > 0 ? `, ${plural(problems.length, "file")} left out` : ""}.`,
  );
  if (problems.length > 0) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .description("Score methods on a labelled set: IoU, Dice, pixel accuracy and time.")
    .argument("<set>", "a folder or s3://bucket/prefix with images/NAME.ext beside masks/NAME.png")
    .option("--method <a,b>", "the methods to compare, or all; the best for the scene by default", addMethods);
  addSettingsOptions(addSceneOptions(command))
    .option("--noise <deviation>", "add Gaussian noise first, in the frames' unit; --set seed=1 draws another", Number)
    .option("--json", "print the scores as JSON")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
