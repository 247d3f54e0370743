import { readdirSync } from "node:fs";
import { UsageError } from "../../core/errors.ts";
import { UNKNOWN } from "../../core/shapes/classify.ts";
import { openInput } from "../inputs.ts";
import { isInputName, SUFFIXES } from "../names.ts";
import { isS3 } from "../storage/index.ts";
import type { Entry, Storage } from "../storage/storage.ts";

export interface Listing {
  /** As the user named it. */
  place: string;
  storage: Storage;
  classes: string[];
  entries: Entry[];
}

const isHidden = (name: string): boolean => /(^|\/)\./.test(name);

/**
 * The files of a place that may hold a shape. Unlike elsewhere, heatmask's own masks count, so that results can be
 * classified; but not a mask beside its frame, which would be the same shape twice.
 */
export function shapeFiles(all: Entry[]): Entry[] {
  const frames = new Set(
    all.map(({ name }) => name).filter((name) => isInputName(name) && !/(^|\/)targets\.csv$/.test(name)),
  );
  const isLoneMask = (name: string): boolean =>
    name.endsWith(SUFFIXES.mask) &&
    !isHidden(name) &&
    !frames.has(name.slice(0, -SUFFIXES.mask.length).replace(/\.\d{6,}$/, ""));
  return all.filter(({ name }) => frames.has(name) || isLoneMask(name));
}

export async function listAll(storage: Storage): Promise<Entry[]> {
  const all: Entry[] = [];
  for await (const entry of storage.list()) all.push(entry);
  return all;
}

/** The folder that a gallery's file lies in, or "" at the top. */
export const classOf = (name: string): string => name.slice(0, Math.max(name.indexOf("/"), 0));

/** With the empty ones, which a listing does not show. */
function localFolders({ place }: Storage): string[] {
  if (isS3(place)) return [];
  return readdirSync(place, { withFileTypes: true }).flatMap((item) => (item.isDirectory() ? [item.name] : []));
}

export function refuseEmptyClasses({ place, classes }: Listing, files: string[]): void {
  const filled = new Set(files.map(classOf));
  const empty = classes.find((name) => !filled.has(name));
  if (empty !== undefined) throw new UsageError(`gallery ${place}: the class ${empty} has no usable image`);
}

export async function listGallery(place: string): Promise<Listing> {
  const { storage, file } = await openInput(place);
  const all = file ? [] : await listAll(storage);
  const entries = shapeFiles(all);
  if (!entries.some(({ name }) => classOf(name))) {
    throw new UsageError(
      `gallery ${place}: it is empty; it needs a folder of images for each class, such as hand/1.png`,
    );
  }
  const folders = new Set([...all.map(({ name }) => classOf(name)), ...localFolders(storage)]);
  const listing = { place, storage, entries, classes: [...folders].filter((name) => name && !isHidden(name)) };
  if (folders.has(UNKNOWN)) {
    throw new UsageError(
      `gallery ${place}: no class may be named ${UNKNOWN}, which is the label for a shape of no class`,
    );
  }
  refuseEmptyClasses(
    listing,
    entries.map(({ name }) => name),
  );
  return listing;
}
