import { type Command, Option } from "commander";
import { EDGE_METHODS, type EdgeMethod } from "../../core/edges/settings.ts";
import { edgesAll } from "../../library/edges.ts";
import { imposeSettings } from "../../pipeline/settings-file.ts";
import { addSettingsOptions, type SettingsOptions, settingsFrom, wholeNumber } from "../options.ts";
import { plural, say } from "../terminal.ts";

interface Options extends Pick<SettingsOptions, "set" | "config"> {
  out: string;
  method?: EdgeMethod;
  jobs?: number;
}

const EXAMPLES = `
For a/b.png it writes a/b.png.edges.png. The smoothing and the threshold follow each frame's noise.

Examples:
  heatmask edges card/ --out results
  heatmask edges print.png --out results --set edges.threshold=8`;

async function run(inputs: string[], { out, method, jobs, ...options }: Options): Promise<void> {
  const given = await settingsFrom(options);
  const settings = method ? imposeSettings(given, { edges: { method } }) : given;
  const onTrouble = (status: string, message: string): void => say(`${status}: ${message}`);
  const { ok, failed, skipped, ignored } = await edgesAll(inputs, { out, settings, jobs, onTrouble });
  const rest = [
    failed && `${failed} failed`,
    skipped && `${skipped} skipped`,
    ignored && `${plural(ignored, "other file")} ignored`,
  ];
  say(`${[`${plural(ok, "edge map")} written to ${out}`, ...rest].filter(Boolean).join("; ")}.`);
  if (failed > 0) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .description("Write each frame's edges, one pixel wide, as a PNG.")
    .argument("<input...>", "files, folders (read recursively) or s3://bucket/prefix")
    .requiredOption("--out <place>", "a folder or s3://bucket/prefix for the edge maps")
    .addOption(new Option("--method <name>", "lssvm by default").choices(EDGE_METHODS));
  addSettingsOptions(command)
    .option("--jobs <n>", "files in hand at once; 4 by default", wholeNumber)
    .addHelpText("after", EXAMPLES)
    .action(run);
}
