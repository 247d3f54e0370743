import { type Command, InvalidArgumentError, Option } from "commander";
import { METHOD_NAMES } from "../core/methods/index.ts";
import { SCENES } from "../core/scene/view.ts";
import type { SettingsInput } from "../pipeline/settings.ts";
import {
  imposeSettings,
  mergeSettings,
  readSettingsFile,
  resolveSettings,
  type SettingsFile,
} from "../pipeline/settings-file.ts";

export interface SettingsOptions extends Pick<SettingsInput, "scene" | "method" | "polarity" | "overlay" | "gallery"> {
  edges?: boolean;
  set?: SettingsInput;
  config?: string;
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(text);
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function addAssignment(text: string, earlier: SettingsInput = {}): SettingsInput {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError("It must be key=value, such as targets.minArea=50.");
  const nested = key.split(".").reduceRight((inner, part) => ({ [part.trim()]: inner }), jsonOrText(value));
  return mergeSettings(earlier, nested as object);
}

/** --config and --set. */
export function addSettingsOptions(command: Command): Command {
  return command
    .option("--config <file>", "a settings file")
    .option("--set <key=value>", "one setting, over the file's; `heatmask methods` lists them", addAssignment);
}

/** --scene and --polarity. */
export function addSceneOptions(command: Command): Command {
  return command
    .addOption(new Option("--scene <scene>", "what the frames show; auto by default").choices(["auto", ...SCENES]))
    .addOption(
      new Option("--polarity <side>", "which targets to find; auto by default").choices(["auto", "warm", "cold"]),
    );
}

/** Every option that shapes the results of an extraction. */
export function addExtractionOptions(command: Command): Command {
  addSceneOptions(command)
    .addOption(new Option("--method <name>", "the best for the scene by default").choices(["auto", ...METHOD_NAMES]))
    .option("--overlay", "also write a picture of each frame with its outlines")
    .option("--edges", "also write an edge map of each frame")
    .option("--gallery <place>", "name each target by the shapes in this folder of classes");
  return addSettingsOptions(command);
}

/** The settings file with the command line's settings on top, validated. */
export async function settingsFrom(options: SettingsOptions): Promise<SettingsFile> {
  const { config, set = {}, scene, method, polarity, overlay, gallery } = options;
  const edges = options.edges ? { write: true } : undefined;
  const file = config === undefined ? {} : await readSettingsFile(config);
  const settings = imposeSettings(file, mergeSettings(set, { scene, method, polarity, overlay, gallery, edges }));
  resolveSettings(settings);
  return settings;
}
