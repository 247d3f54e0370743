import { readFile } from "node:fs/promises";
import * as z from "zod";
import { messageOf, UsageError } from "../core/errors.ts";
import { cloudSettings } from "./cloud/settings.ts";
import { fingerprintOf, frameSettings, type Settings, type SettingsInput } from "./settings.ts";

/** A settings file's content. Plain data, so it can be sent to a worker or a function. */
export type SettingsFile = SettingsInput & {
  schema?: 1;
  /** Settings for the inputs whose names start with a prefix. Longer prefixes win. */
  overrides?: Record<string, SettingsInput>;
  cloud?: z.input<typeof cloudSettings>;
};

export interface ResolvedSettings {
  settings: Settings;
  fingerprint: string;
}

const envelope = z.looseObject({
  schema: z.literal(1, "this release reads settings files of schema 1").optional(),
  // A result's settings name the version that made it, and are a settings file as they stand.
  version: z.string().optional(),
  overrides: z.record(z.string(), z.looseObject({})).default({}),
  cloud: cloudSettings.prefault({}),
});

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Groups are merged key by key; anything else is replaced. */
export function mergeSettings<T extends object>(base: T, changes: object): T {
  const merged = new Map<string, unknown>(Object.entries(base));
  for (const [key, value] of Object.entries(changes)) {
    const old = merged.get(key);
    if (value !== undefined) merged.set(key, isGroup(old) && isGroup(value) ? mergeSettings(old, value) : value);
  }
  return Object.fromEntries(merged) as T;
}

/** Throws a UsageError that names each wrong key. */
export function parseSettings<T>(schema: z.ZodType<T>, value: unknown, parents: string[] = []): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const mistakes = parsed.error.issues.flatMap((issue) => {
    const path = [...parents, ...issue.path.map(String)];
    if (issue.code === "unrecognized_keys")
      return issue.keys.map((key) => `${[...path, key].join(".")}: no such setting`);
    return `${path.join(".") || "settings"}: ${issue.message}`;
  });
  throw new UsageError(mistakes.join("; "));
}

/** Validates the whole file, and gives the settings for an input by its name. */
export function resolveSettings(file: SettingsFile): (name: string) => ResolvedSettings {
  const { schema: _schema, version: _version, cloud: _cloud, overrides, ...base } = parseSettings(envelope, file);
  const prefixes = Object.keys(overrides).sort((a, b) => a.length - b.length);
  const resolve = (raw: object, parents: string[]): ResolvedSettings => {
    const settings = parseSettings(frameSettings, raw, parents);
    return { settings, fingerprint: fingerprintOf(settings) };
  };
  const fallback = resolve(base, []);
  const resolved = prefixes.map((prefix) => {
    const layers = prefixes.filter((other) => prefix.startsWith(other)).map((other) => overrides[other]);
    return resolve(layers.reduce(mergeSettings, base), ["overrides", prefix]);
  });
  return (name) => resolved[prefixes.findLastIndex((prefix) => name.startsWith(prefix))] ?? fallback;
}

/** The file with these settings winning everywhere, also over its overrides. */
export function imposeSettings(file: SettingsFile, changes: SettingsInput): SettingsFile {
  const overrides = Object.entries(file.overrides ?? {}).map(([prefix, own]) => [prefix, mergeSettings(own, changes)]);
  return { ...mergeSettings(file, changes), overrides: Object.fromEntries(overrides) };
}

export async function readSettingsFile(path: string): Promise<SettingsFile> {
  try {
    const file: SettingsFile = JSON.parse(new TextDecoder().decode(await readFile(path)));
    resolveSettings(file);
    return file;
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error).replaceAll(/\s+/g, " ")}`);
  }
}
