import pMap, { pMapSkip } from "p-map";
import { InputError, UsageError } from "../../core/errors.ts";
import type { Example } from "../../core/shapes/classify.ts";
import { describeTarget } from "../../core/shapes/describe.ts";
import { findShapes } from "../../core/shapes/find.ts";
import { targetSettings } from "../../core/targets/settings.ts";
import { openFile } from "../../formats/index.ts";
import type { Settings } from "../settings.ts";
import { openSource } from "../source.ts";
import { isS3 } from "../storage/index.ts";
import type { Entry, Storage } from "../storage/storage.ts";
import { classOf, type Listing, refuseEmptyClasses } from "./listing.ts";

export type GalleryExample = Example & { file: string };

/** Told of a gallery's file that is left out. The message names it. */
export type OnUnusable = (message: string) => void;

/** Without the limits on targets and their side, which were set for the job's frames and not for the gallery's. */
export function exampleSettings(settings: Settings): Settings {
  return { ...settings, polarity: "auto", targets: targetSettings.parse({}) };
}

/** The largest target of the file's first frame. */
async function describeFile(storage: Storage, entry: Entry, settings: Settings): Promise<GalleryExample> {
  const label = classOf(entry.name);
  if (!label) throw new InputError("no-class", "it lies in no class's folder");
  const { bytes } = await openSource(storage, entry);
  const frame = await (await openFile(bytes, entry.name, settings.input)).read(0);
  return { file: entry.name, label, ...describeTarget(findShapes(frame, settings)[0], frame.width, settings.shapes) };
}

/** Without `onUnusable`, one unusable file refuses the gallery. */
export async function describeGallery(
  listing: Listing,
  settings: Settings,
  onUnusable?: OnUnusable,
): Promise<GalleryExample[]> {
  const own = exampleSettings(settings);
  const describe = (entry: Entry): Promise<GalleryExample | typeof pMapSkip> =>
    describeFile(listing.storage, entry, own).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      const message = `gallery ${listing.place}: ${entry.name}: ${error.message}`;
      if (!onUnusable) throw error.passing ? new Error(message) : new UsageError(message);
      onUnusable(message);
      return pMapSkip;
    });
  const examples = await pMap(listing.entries, describe, { concurrency: isS3(listing.place) ? 16 : 2 });
  refuseEmptyClasses(
    listing,
    examples.map(({ file }) => file),
  );
  return examples;
}
