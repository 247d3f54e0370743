import { basename, dirname } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { METHOD_NAMES } from "../../core/methods/index.ts";
import { type Contender, evaluate, type Score, type Trial } from "../../library/evaluate.ts";
import { openStorage } from "../../pipeline/storage/index.ts";
import { type Comparison, comparisonSheet, MOST_ROWS } from "../../report/comparison.ts";
import { addSceneOptions, addSettingsOptions, type SettingsOptions, settingsFrom } from "../options.ts";
import { openProgress } from "../progress.ts";
import { plural, printJson, printTable, say } from "../terminal.ts";

interface Options extends Omit<SettingsOptions, "method"> {
  method?: Contender[];
  noise?: number;
  picture?: string;
  json?: boolean;
}

const EXAMPLES = `
Each figure is a mean over the frames. A bad or unmatched file is named, and the rest are scored (exit status 1).

Examples:
  heatmask evaluate traces/
  heatmask evaluate people/ --scene object --method otsu,scc,agk-pcnn --noise 20 --picture sheet.png
  heatmask evaluate outlines/ --method lssvm,canny    (the masks are ideal edges; adds Pratt's merit)`;

function addMethods(list: string, earlier: string[] = []): string[] {
  const names = list.split(",").flatMap((name) => (name.trim() === "all" ? METHOD_NAMES : name.trim()));
  return [...new Set([...earlier, ...names])];
}

function pngName(name: string): string {
  if (!/\.png$/i.test(name)) throw new InvalidArgumentError("It must end in .png.");
  return name;
}

function comparisonOf({ attempts, ...example }: Trial): Comparison {
  const columns = attempts.map(({ mask, score: { method, iou, merit } }) => ({
    title: method,
    mask,
    caption: merit === undefined ? `IoU ${iou.toFixed(3)}` : `merit ${merit.toFixed(3)}`,
  }));
  return { ...example, columns };
}

function printScores(scores: Score[]): void {
  const rows = scores.map(({ method, ms, ...shares }) => [
    method,
    ...Object.values(shares).map((share) => share.toFixed(3)),
    ms.toFixed(1),
  ]);
  if (scores.length > 0) printTable([Object.keys(scores[0]), ...rows]);
}

async function run(set: string, { method: methods, noise, picture, json, ...options }: Options): Promise<void> {
  const settings = await settingsFrom(options);
  const sheet = comparisonSheet();
  const progress = await openProgress();
  const { scores, frames, problems } = await evaluate(set, {
    methods,
    settings,
    noise,
    onStart: progress.start,
    async onTrial(trial) {
      if (picture) await sheet.add(comparisonOf(trial));
      progress.step();
    },
    onProblem: ({ message }) => progress.step(`failed: ${message}`),
  }).finally(() => progress.stop());
  if (json) printJson(scores);
  else printScores(scores);
  say(
    `${plural(frames, "frame")} scored${problems.length > 0 ? `, ${plural(problems.length, "file")} left out` : ""}.`,
  );
  if (problems.length > 0) process.exitCode = 1;
  if (picture && frames > 0) {
    await (await openStorage(dirname(picture))).write(basename(picture), await sheet.draw());
    say(`${picture} shows ${frames > MOST_ROWS ? `the first ${MOST_ROWS}` : "them"}.`);
  }
}

export function define(command: Command): void {
  command
    .description("Score methods on a labelled set: IoU, Dice, pixel accuracy and time.")
    .argument("<set>", "a folder or s3://bucket/prefix with images/NAME.ext beside masks/NAME.png")
    .option("--method <a,b>", "the methods to compare, or all; the best for the scene by default", addMethods);
  addSettingsOptions(addSceneOptions(command))
    .option("--noise <deviation>", "add Gaussian noise first, in the frames' unit; --set seed=1 draws another", Number)
    .option(
      "--picture <file.png>",
      `draw a row for each frame, up to ${MOST_ROWS}, and a column for each method`,
      pngName,
    )
    .option("--json", "print the scores as JSON")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
