import { relative, sep } from "node:path";
import type { Frame } from "../core/frame.ts";
import type { Extraction } from "../core/stages.ts";
import type { Gallery } from "./gallery/stored.ts";
import { fingerprintOf, type Settings } from "./settings.ts";
import { type ResolvedSettings, resolveSettings, type SettingsFile } from "./settings-file.ts";
import { isS3, openStorage } from "./storage/index.ts";
import type { Storage } from "./storage/storage.ts";

/** What to do, as plain data for a worker or a function. */
export interface JobSpec {
  source: string;
  out: string;
  settings: SettingsFile;
  /** Redo frames whose results are current. */
  force?: boolean;
  /** Set by `prepareJob`: the key of each gallery's description, by the prefix whose settings use it ("" for the rest). */
  galleries?: Record<string, string>;
}

/** Drawing belongs to the report package, which lies above this one. */
export type DrawOverlay = (frame: Frame, extraction: Extraction) => Promise<Uint8Array>;

export interface Job {
  source: Storage;
  out: Storage;
  force: boolean;
  /** Other runs may write the same outputs. In the cloud one is told so by the source, which saves a request a frame. */
  shared?: boolean;
  /** The source as results record it. Between folders it is relative, so results can be moved and shared. */
  sourcePlace?: string;
  settingsFor(name: string): ResolvedSettings;
  galleryFor(name: string): Gallery | undefined;
  drawOverlay: DrawOverlay;
}

function recordedPlace(source: string, out: string): string | undefined {
  if (isS3(source)) return source;
  return isS3(out) ? undefined : relative(out, source).replaceAll(sep, "/") || ".";
}

/** The prefixes whose settings name a gallery. */
function galleryUsers(file: SettingsFile): [prefix: string, settings: Settings][] {
  const settingsFor = resolveSettings(file);
  const prefixes = new Set(["", ...Object.keys(file.overrides ?? {})]);
  return [...prefixes].flatMap((prefix) => {
    const { settings } = settingsFor(prefix);
    return settings.gallery ? [[prefix, settings]] : [];
  });
}

/**
 * Describes the settings' galleries, unless the output place has their descriptions already. Call it once for a job:
 * whoever opens the spec that it returns only loads them, and all use the gallery as it was now.
 */
export async function prepareJob(spec: JobSpec): Promise<JobSpec> {
  const users = galleryUsers(spec.settings);
  if (users.length === 0) return spec;
  const { storeGallery } = await import("./gallery/stored.ts");
  const out = await openStorage(spec.out);
  const keys: [string, string][] = [];
  for (const [prefix, settings] of users) keys.push([prefix, await storeGallery(settings, out)]);
  return { ...spec, galleries: Object.fromEntries(keys) };
}

export async function openJob(spec: JobSpec, drawOverlay: DrawOverlay): Promise<Job> {
  const givenFor = resolveSettings(spec.settings);
  const [source, out] = [await openStorage(spec.source), await openStorage(spec.out)];
  const labelling = new Map<ResolvedSettings, ResolvedSettings & { gallery: Gallery }>();
  for (const [prefix, key] of Object.entries(spec.galleries ?? (await prepareJob(spec)).galleries ?? {})) {
    const gallery = await (await import("./gallery/stored.ts")).loadGallery(key, out);
    const { settings } = givenFor(prefix);
    labelling.set(givenFor(prefix), { settings, fingerprint: fingerprintOf(settings, gallery.digest), gallery });
  }
  return {
    source,
    out,
    force: spec.force ?? false,
    sourcePlace: recordedPlace(source.place, out.place),
    settingsFor: (name) => labelling.get(givenFor(name)) ?? givenFor(name),
    galleryFor: (name) => labelling.get(givenFor(name))?.gallery,
    drawOverlay,
  };
}
