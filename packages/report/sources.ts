import { resolve } from "node:path";
import type { Frame } from "../core/frame.ts";
import type { FrameFile } from "../formats/format.ts";
import { openFile } from "../formats/index.ts";
import { inputSettings } from "../formats/settings.ts";
import { openSource } from "../pipeline/source.ts";
import { isS3, openStorage } from "../pipeline/storage/index.ts";
import { type Storage, StorageError } from "../pipeline/storage/storage.ts";
import type { ReportEntry } from "./entries.ts";

async function openUnchanged(place: string, { result }: ReportEntry): Promise<FrameFile | undefined> {
  const { name, sha256, stamp } = result.source;
  const storage = await openStorage(place);
  const entry = await storage.stat(name);
  if (!entry) return undefined;
  const opened = await openSource(storage, entry);
  const unchanged = sha256 ? sha256 === (await opened.sha256()) : stamp === opened.entry.stamp;
  return unchanged ? openFile(opened.bytes, name, inputSettings.parse(result.settings.input ?? {})) : undefined;
}

/** Reads the very frame that a result was made from, or gives undefined when that is gone or has changed. */
export function sourceReader(results: Storage, moved?: string): (entry: ReportEntry) => Promise<Frame | undefined> {
  const unreachable = new Set<string>();
  // A recording's frames come one after another, and share one opening and one hash.
  let latest: { key: string; file: Promise<FrameFile | undefined> } | undefined;

  function recordedPlace({ folder, result: { source } }: ReportEntry): string | undefined {
    if (source.place === undefined || isS3(source.place)) return source.place;
    return isS3(results.place) ? undefined : resolve(results.place, folder, source.place);
  }

  async function open(entry: ReportEntry): Promise<FrameFile | undefined> {
    for (const place of [moved, recordedPlace(entry)]) {
      if (place === undefined || unreachable.has(place)) continue;
      try {
        const file = await openUnchanged(place, entry);
        if (file) return file;
      } catch (error) {
        if (error instanceof StorageError && isS3(place)) unreachable.add(place);
      }
    }
    return undefined;
  }

  return async (entry) => {
    const { source, settings } = entry.result;
    const key = JSON.stringify([entry.file, source.sha256, settings.input]);
    if (latest?.key !== key) latest = { key, file: open(entry) };
    const file = await latest.file;
    return file?.read((source.frame ?? 1) - 1).catch(() => undefined);
  };
}
