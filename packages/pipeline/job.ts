import { relative, sep } from "node:path";
import type { Frame } from "../core/frame.ts";
import type { Extraction } from "../core/stages.ts";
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
}

/** Drawing belongs to the report package, which lies above this one. */
export type DrawOverlay = (frame: Frame, extraction: Extraction) => Promise<Uint8Array>;

export interface Job {
  source: Storage;
  out: Storage;
  force: boolean;
  /** The source as results record it. Between folders it is relative, so results can be moved and shared. */
  sourcePlace?: string;
  settingsFor(name: string): ResolvedSettings;
  drawOverlay: DrawOverlay;
}

function recordedPlace(source: string, out: string): string | undefined {
  if (isS3(source)) return source;
  return isS3(out) ? undefined : relative(out, source).replaceAll(sep, "/") || ".";
}

export async function openJob(spec: JobSpec, drawOverlay: DrawOverlay): Promise<Job> {
  const settingsFor = resolveSettings(spec.settings);
  const [source, out] = [await openStorage(spec.source), await openStorage(spec.out)];
  const sourcePlace = recordedPlace(source.place, out.place);
  return { source, out, force: spec.force ?? false, sourcePlace, settingsFor, drawOverlay };
}
