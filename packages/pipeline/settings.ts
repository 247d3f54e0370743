import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { MethodName } from "../core/methods/index.ts";
import { coreSettings, possibleMethods } from "../core/settings.ts";
import { inputSettings } from "../formats/settings.ts";
import { sha256 } from "./hash.ts";

export const VERSION: string = manifest.version;

/** Everything that decides one frame's result. */
export const frameSettings = coreSettings.extend({
  input: inputSettings.prefault({}),
  overlay: z.boolean().default(false).describe("Also write a picture of the frame with the outlines"),
});

export type Settings = z.output<typeof frameSettings>;

/** Settings as a user writes them: every key is optional. */
export type SettingsInput = z.input<typeof frameSettings>;

/** The settings that bear on a result made by one of these methods. */
export function bearingSettings(settings: Settings, methods: MethodName[]): Record<string, unknown> {
  const { scene, method, polarity, seed, targets, input } = settings;
  const own = Object.fromEntries(methods.map((name) => [name, settings[name]]));
  return { version: VERSION, scene, method, polarity, seed, targets, input, ...own };
}

/** Changes with the version and with any setting that could change a result, and with nothing else. */
export function fingerprintOf(settings: Settings): string {
  return sha256(JSON.stringify(bearingSettings(settings, possibleMethods(settings)))).slice(0, 16);
}
