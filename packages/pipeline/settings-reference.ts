import * as z from "zod";
import { DEFAULT_METHODS, METHOD_NAMES, methods } from "../core/methods/index.ts";
import { SCENES, type Scene } from "../core/scene/view.ts";
import { frameSettings } from "./settings.ts";

type Schema = z.core.JSONSchema.JSONSchema;

export interface SettingEntry {
  /** As `--set` takes it. */
  key: string;
  /** The values that it takes, in a few characters. */
  accepts: string;
  /** Absent when the setting is unset by default. */
  default?: unknown;
  description: string;
}

export interface MethodEntry {
  name: string;
  summary: string;
  /** The scenes for which `auto` chooses it. */
  defaultFor: Scene[];
  settings: SettingEntry[];
}

function numberRange({ type, minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Schema): string {
  const bounds = Object.entries({ "≥": minimum, ">": exclusiveMinimum, "≤": maximum, "<": exclusiveMaximum })
    // An integer with no bound of its own has the language's.
    .filter(([, bound]) => typeof bound === "number" && Math.abs(bound) < 2 ** 31 - 1)
    .map(([sign, bound]) => `${sign}${bound}`);
  return [type, ...bounds].join(" ");
}

function accepted(schema: Schema): string {
  const { anyOf, enum: choices, prefixItems, items, type } = schema;
  if (anyOf) return anyOf.map(accepted).join("|");
  if (choices) return choices.map(String).join("|");
  if (schema.const !== undefined) return String(schema.const);
  if (prefixItems) return `[${(prefixItems as Schema[]).map(accepted).join(", ")}]`;
  if (items) return `[${accepted(items as Schema)}, …]`;
  return type === "number" || type === "integer" ? numberRange(schema) : String(type);
}

function entriesOf(schema: Schema, path: string[]): SettingEntry[] {
  if (schema.properties) {
    return Object.entries(schema.properties).flatMap(([name, inner]) => entriesOf(inner as Schema, [...path, name]));
  }
  return [
    { key: path.join("."), accepts: accepted(schema), default: schema.default, description: schema.description ?? "" },
  ];
}

/** Every method and every setting that bears on a frame, read from the schemas that validate them. */
export function settingsReference(): { methods: MethodEntry[]; general: SettingEntry[] } {
  const all = entriesOf(z.toJSONSchema(frameSettings, { io: "input" }), []);
  const groups = new Set<string>(METHOD_NAMES);
  const groupOf = ({ key }: SettingEntry): string => key.split(".")[0];
  return {
    methods: METHOD_NAMES.map((name) => ({
      name,
      summary: methods[name].summary,
      defaultFor: SCENES.filter((scene) => DEFAULT_METHODS[scene] === name),
      settings: all.filter((entry) => groupOf(entry) === name),
    })),
    general: all.filter((entry) => !groups.has(groupOf(entry))),
  };
}
