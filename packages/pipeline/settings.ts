import * as z from "zod";
import manifest from "../../package.json" with { type: "json" };
import { edgeSettings } from "../core/edges/settings.ts";
import type { MethodName } from "../core/methods/index.ts";
import { coreSettings, possibleMethods } from "../core/settings.ts";
import { shapeSettings } from "../core/shapes/settings.ts";
import { inputSettings } from "../formats/settings.ts";
import { sha256 } from "./hash.ts";

export const VERSION: string = manifest.version;

/** Everything that decides one frame's result. */
export const frameSettings = coreSettings.extend({
  input: inputSettings.prefault({}),
  overlay: z.boolean().default(false).describe("Also write a picture of the frame with the outlines"),
  edges: edgeSettings.prefault({}),
  gallery: z.string().min(1).nullish().describe("A folder or s3:// place of <class>/<image>, to label each target by"),
  shapes: shapeSettings.prefault({}),
});

export type Settings = z.output<typeof frameSettings>;

/** Settings as a user writes them: every key is optional. */
export type SettingsInput = z.input<typeof frameSettings>;

/** The settings that bear on a result made by one of these methods. */
export function bearingSettings(settings: Settings, methods: MethodName[]): Record<string, unknown> {
  const { scene, method, polarity, seed, targets, input, edges, gallery, shapes } = settings;
  const own = Object.fromEntries(methods.map((name) => [name, settings[name]]));
  const extras = { ...(edges.write && { edges }), ...(gallery && { gallery, shapes }) };
  return { version: VERSION, scene, method, polarity, seed, targets, input, ...own, ...extras };
}

/**
 * Changes with the version and with any setting that could change a result, and with nothing else.
 * A gallery counts by its digest, wherever it is kept.
 */
export function fingerprintOf(settings: Settings, galleryDigest?: string): string {
  const bearing = { ...bearingSettings(settings, possibleMethods(settings)), gallery: galleryDigest };
  return sha256(JSON.stringify(bearing)).slice(0, 16);
}
