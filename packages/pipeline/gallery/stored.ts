import { sep } from "node:path";
import { UsageError } from "../../core/errors.ts";
import type { Patch } from "../../core/image/patches.ts";
import { type Example, type Naming, nameTarget } from "../../core/shapes/classify.ts";
import type { ShapeSettings } from "../../core/shapes/settings.ts";
import { sha256 } from "../hash.ts";
import { fingerprintOf, type Settings } from "../settings.ts";
import { isS3 } from "../storage/index.ts";
import { type Storage, StorageError } from "../storage/storage.ts";
import { describeGallery, exampleSettings } from "./examples.ts";
import { type Listing, listGallery } from "./listing.ts";

/** A described gallery, ready to name targets. */
export interface Gallery {
  /** Changes with the labels and the shapes, and not when the files are only copied or touched. */
  digest: string;
  name(group: Patch[], frameWidth: number, settings: ShapeSettings): Naming;
}

type StoredExample = [label: string, descriptor: string, profile: string, closedProfile: string];

/** How many galleries a process keeps in memory. */
const KEPT = 8;
const loaded = new Map<string, Promise<Gallery>>();

const fileOf = (key: string): string => `.heatmask/galleries/${key}.json`;
const toText = (values: Float32Array): string => Buffer.from(values.buffer).toString("base64");
const toValues = (text: string): Float32Array => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);

async function describeAsText(listing: Listing, settings: Settings): Promise<string> {
  const examples = await describeGallery(listing, settings);
  return JSON.stringify(
    examples.map(
      (each): StoredExample => [each.label, toText(each.descriptor), toText(each.profile), toText(each.closedProfile)],
    ),
  );
}

function parseGallery(text: string): Gallery {
  const examples: Example[] = (JSON.parse(text) as StoredExample[]).map(
    ([label, descriptor, profile, closedProfile]) => ({
      label,
      descriptor: toValues(descriptor),
      profile: toValues(profile),
      closedProfile: toValues(closedProfile),
    }),
  );
  return {
    digest: sha256(text).slice(0, 16),
    name: (group, width, settings) => nameTarget(group, width, examples, settings),
  };
}

function remembered(key: string, read: () => Promise<string>): Promise<Gallery> {
  const gallery = loaded.get(key) ?? read().then(parseGallery);
  loaded.delete(key);
  loaded.set(key, gallery);
  if (loaded.size > KEPT) loaded.delete([...loaded.keys()][0]);
  gallery.catch(() => loaded.delete(key));
  return gallery;
}

/** The key changes with any file of the gallery, and costs only a listing. */
async function survey(settings: Settings): Promise<{ listing: Listing; key: string }> {
  const listing = await listGallery(settings.gallery as string);
  const describing = fingerprintOf({
    ...exampleSettings(settings),
    gallery: null,
    edges: { ...settings.edges, write: false },
  });
  const files = listing.entries.map(({ name, stamp }) => [name, stamp]);
  return { listing, key: sha256(JSON.stringify([describing, settings.shapes, files])).slice(0, 32) };
}

function isInside(inner: Storage, { place }: Storage): boolean {
  return inner.place !== place && inner.place.startsWith(isS3(place) ? place : place + sep);
}

/** Sees that the output place holds the description of the settings' gallery, and gives its key. */
export async function storeGallery(settings: Settings, out: Storage): Promise<string> {
  const { listing, key } = await survey(settings);
  if (isInside(out, listing.storage)) {
    throw new UsageError(`gallery ${listing.place}: the results would be written into it, and become examples`);
  }
  if (!(await out.stat(fileOf(key)))) await out.write(fileOf(key), await describeAsText(listing, settings));
  return key;
}

export function loadGallery(key: string, out: Storage): Promise<Gallery> {
  return remembered(key, async () => {
    const found = await out.read(fileOf(key));
    if (!found) throw new StorageError(`${fileOf(key)}, the gallery's description, is gone from ${out.place}`);
    return found.bytes.toString();
  });
}

/** The settings' gallery for a caller with no output place. */
export async function galleryInMemory(settings: Settings): Promise<Gallery> {
  const { listing, key } = await survey(settings);
  return remembered(key, () => describeAsText(listing, settings));
}
