import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../../core/errors.ts";
import type { Folds, Validation } from "../../core/shapes/cross-validate.ts";
import { type Classified, type ClassifyOptions, classify, validateGallery } from "../../library/classify.ts";
import { addSceneOptions, addSettingsOptions, type SettingsOptions, settingsFrom } from "../options.ts";
import { printJson, printTable, say } from "../terminal.ts";

interface Options extends SettingsOptions {
  folds?: Folds;
  json?: boolean;
}

const EXAMPLES = `
A gallery is a folder with a folder of images for each class: gallery/hand/1.png, gallery/foot/1.png.
Inputs and examples may be silhouettes, masks or thermal frames.

Examples:
  heatmask classify prints/ --gallery gallery
  heatmask classify --gallery gallery --folds loo`;

function foldCount(text: string): Folds {
  if (text === "loo") return text;
  if (!/^\d+$/.test(text) || Number(text) < 2)
    throw new InvalidArgumentError("It must be loo or a whole number from 2.");
  return Number(text);
}

function labelRows(row: Classified): string[][] {
  if (row.status !== "ok") return [];
  return row.targets.map(({ label, confidence, runnersUp, bbox }) => [
    row.frame ? `${row.path}, frame ${row.frame}` : row.path,
    bbox.join(","),
    label,
    confidence.toFixed(2),
    runnersUp.map((other) => `${other.label} ${other.confidence.toFixed(2)}`).join(", "),
  ]);
}

async function nameInputs(inputs: string[], options: ClassifyOptions, json?: boolean): Promise<void> {
  const rows = await classify(inputs, options);
  for (const row of rows) if (row.status !== "ok") say(`${row.status}: ${row.error.message}`);
  if (rows.length === 0) say("No images found.");
  if (rows.some(({ status }) => status === "failed")) process.exitCode = 1;
  if (json) printJson(rows);
  else printTable([["file", "box", "label", "confidence", "runners-up"], ...rows.flatMap(labelRows)]);
}

/** A row for each class, as a full table of many classes is too wide to read. */
function printConfusion({ accuracy, correct, examples, confusion }: Validation): void {
  const rows = Object.entries(confusion).map(([name, given]) => {
    const counts = Object.entries(given).sort((a, b) => b[1] - a[1]);
    const wrong = counts.filter(([label]) => label !== name).map(([label, count]) => `${label} ${count}`);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    return [name, `${new Map(counts).get(name) ?? 0}/${total}`, wrong.join(", ")];
  });
  printTable([
    ["class", "right", "taken for"],
    ...rows,
    ["all", `${correct}/${examples}`, `accuracy ${accuracy.toFixed(3)}`],
  ]);
}

async function run(inputs: string[], { folds, json, ...rest }: Options): Promise<void> {
  if ((folds === undefined) === (inputs.length === 0)) {
    throw new UsageError("give either inputs to name, or --folds to test the gallery");
  }
  const options: ClassifyOptions = {
    settings: await settingsFrom(rest),
    onUnusable(message) {
      say(`left out of ${message}`);
      process.exitCode = 1;
    },
  };
  if (folds === undefined) return nameInputs(inputs, options, json);
  (json ? printJson : printConfusion)(await validateGallery(folds, options));
}

export function define(command: Command): void {
  command
    .description("Name shapes by their outlines, against a gallery of examples.")
    .argument("[input...]", "files, folders (read recursively) or s3://bucket/prefix")
    .option("--gallery <place>", "a folder or s3://bucket/prefix of <class>/<image>")
    .option("--folds <n|loo>", "cross-validate the gallery; loo leaves one out at a time", foldCount)
    .option("--json", "print JSON");
  addSettingsOptions(addSceneOptions(command)).addHelpText("after", EXAMPLES).action(run);
}
