import { basename } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { type Inspection, inspect, type Point } from "../../library/inspect.ts";
import { resolveSettings } from "../../pipeline/settings-file.ts";
import { addSettingsOptions, type SettingsOptions, settingsFrom, wholeNumber } from "../options.ts";
import { printJson, printTable } from "../terminal.ts";

interface Options extends SettingsOptions {
  at?: Point[];
  frame?: number;
  json?: boolean;
}

const EXAMPLES = `
Examples:
  heatmask inspect FLIR0042.jpg --at 80,60 --set input.emissivity=0.8
  heatmask inspect flight.seq --frame 200 --json
  heatmask inspect lepton.tiff --set input.camera=lepton`;

const UNITS: Record<Inspection["unit"], string> = {
  celsius: "celsius",
  counts: "counts (input.camera or input.scale gives degrees, if they are linear)",
  grey: "grey (input.low and input.high give degrees)",
  palette: "palette, 0 cold to 255 hot (input.low and input.high give degrees)",
  unstated: "unstated (input.unit names it)",
};

function addPoint(text: string, earlier: Point[] = []): Point[] {
  const [, x, y] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text) ?? [];
  if (!x) throw new InvalidArgumentError("It must be x,y in whole pixels from 0, such as 80,60.");
  return [...earlier, { x: Number(x), y: Number(y) }];
}

function rowsOf({ width, height, unit, gps, probes, ...facts }: Inspection): string[][] {
  const rows = [
    ["format", facts.format],
    ["camera", facts.camera],
    ["time", facts.time],
    ["position", gps && `${gps.lat}, ${gps.lon}${gps.alt === undefined ? "" : `, ${gps.alt} m`}`],
    ["size", `${width}×${height}`],
    ["frames", facts.frames],
    ["unit", UNITS[unit]],
    ["min", facts.min],
    ["max", facts.max],
    ["mean", facts.mean],
    ["missing", facts.missing > 0 ? `${facts.missing} of ${width * height} pixels` : undefined],
    ...probes.map(({ x, y, value }) => [`at ${x},${y}`, value]),
  ];
  return rows.filter(([, value]) => value !== undefined).map((row) => row.map((cell) => String(cell ?? "no value")));
}

async function run(file: string, options: Options): Promise<void> {
  const { input } = resolveSettings(await settingsFrom(options))(basename(file)).settings;
  const found = await inspect(file, { at: options.at, frame: options.frame, input });
  if (options.json) printJson(found);
  else printTable(rowsOf(found));
}

export function define(command: Command): void {
  command
    .description("Show what a file holds: its format, size, unit, values, position and time.")
    .argument("<file>", "a file or s3://bucket/key")
    .option("--at <x,y>", "also give this pixel's value; may be repeated", addPoint)
    .option("--frame <n>", "which frame of a recording, counting from 1", wholeNumber)
    .option("--json", "print JSON");
  addSettingsOptions(command).addHelpText("after", EXAMPLES).action(run);
}
