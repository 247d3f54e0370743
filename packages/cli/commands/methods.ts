import { Argument, type Command } from "commander";
import { METHOD_NAMES } from "../../core/methods/index.ts";
import { type MethodEntry, type SettingEntry, settingsReference } from "../../pipeline/settings-reference.ts";
import { printJson } from "../terminal.ts";

const EXAMPLES = `
Choose a method with --method, and change a setting with --set key=value or in a settings file.

Examples:
  heatmask methods scc
  heatmask extract frames/ --out results --method scc --set scc.classes=3`;

function settingLines({ key, accepts, default: usual, description }: SettingEntry): string {
  const value = usual === undefined ? "" : `=${typeof usual === "string" ? usual : JSON.stringify(usual)}`;
  return `  ${key}${value}  (${accepts})\n      ${description}\n`;
}

function methodSection({ name, summary, defaultFor, settings }: MethodEntry): string {
  const role = defaultFor.length > 0 ? ` (the default for --scene ${defaultFor.join(" and ")})` : "";
  return `${name}: ${summary}${role}\n${settings.map(settingLines).join("")}`;
}

function run(name: string | undefined, { json }: { json?: boolean }): void {
  const all = settingsReference();
  const { methods, general } = name
    ? { methods: all.methods.filter((each) => each.name === name), general: undefined }
    : all;
  if (json) return printJson({ methods, general });
  const sections = methods.map(methodSection);
  if (general) sections.push(`General settings\n${general.map(settingLines).join("")}`);
  process.stdout.write(sections.join("\n"));
}

export function define(command: Command): void {
  command
    .description("List the methods and every setting, with its default and the values that it takes.")
    .addArgument(new Argument("[method]", "only this method").choices(METHOD_NAMES))
    .option("--json", "print the list as JSON")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
