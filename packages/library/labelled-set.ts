import { posix } from "node:path";
import { InputError, messageOf, UsageError } from "../core/errors.ts";
import type { Frame } from "../core/frame.ts";
import type { Mask } from "../core/image/image.ts";
import { maskAbove } from "../core/image/threshold.ts";
import { extent } from "../core/numeric/statistics.ts";
import { bytesSource } from "../formats/format.ts";
import { openFile } from "../formats/index.ts";
import { type InputSettings, inputSettings } from "../formats/settings.ts";
import { openInput } from "../pipeline/inputs.ts";
import { isInputName } from "../pipeline/names.ts";
import { openSource } from "../pipeline/source.ts";
import { type Entry, type Storage, StorageError } from "../pipeline/storage/storage.ts";

const [IMAGES, MASKS] = ["images/", "masks/"];
const AS_STORED = inputSettings.parse({ palette: "white-hot" });

export interface LabelledFrame {
  frame: Frame;
  truth: Mask;
  /** Of the image's file. */
  sha256: string;
}

export interface Example {
  /** Relative to the images' folder. */
  name: string;
  /** Throws an InputError that names the file at fault. */
  read: (settings: InputSettings) => Promise<LabelledFrame>;
}

export interface LabelledSet {
  examples: Example[];
  /** The masks that belong to no image. */
  strayMasks: string[];
}

function maskNameOf(image: string): string {
  const { dir, name } = posix.parse(image.slice(IMAGES.length));
  return posix.join(MASKS, dir, `${name}.png`);
}

/** Makes whatever goes wrong a failure of this one file. A failing place is not the file's fault, and stops the run. */
export async function blaming<T>(name: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof StorageError) throw error;
    throw new InputError(error instanceof InputError ? error.code : "internal", `${name}: ${messageOf(error)}`);
  }
}

async function readImage(
  storage: Storage,
  image: Entry,
  settings: InputSettings,
): Promise<Omit<LabelledFrame, "truth">> {
  const source = await openSource(storage, image);
  const file = await openFile(source.bytes, image.name, settings);
  if (file.frameCount > 1) throw new InputError("recording", `it has ${file.frameCount} frames, and a mask labels one`);
  return { frame: await file.read(0), sha256: await source.sha256() };
}

/** Greys above half of the brightest are target. In a mask of small numbers, such as 0 and 1, all but 0 are. */
async function readTruth(storage: Storage, name: string, frame: Frame): Promise<Mask> {
  const stored = await storage.read(name);
  if (!stored) throw new InputError("unmatched", "there is no such mask");
  const greys = await (await openFile(bytesSource(stored.bytes), name, AS_STORED)).read(0);
  if (greys.width !== frame.width || greys.height !== frame.height) {
    throw new InputError(
      "unmatched",
      `it is ${greys.width}×${greys.height}, and its image is ${frame.width}×${frame.height}`,
    );
  }
  const { max } = extent(greys.values);
  return maskAbove(greys, max < 128 ? 0 : max / 2);
}

async function readExample(storage: Storage, image: Entry, settings: InputSettings): Promise<LabelledFrame> {
  const { frame, sha256 } = await blaming(image.name, () => readImage(storage, image, settings));
  const maskName = maskNameOf(image.name);
  const truth = await blaming(`${image.name}: ${maskName}`, () => readTruth(storage, maskName, frame));
  return { frame, truth, sha256 };
}

/** A folder or S3 prefix with images/NAME.ext beside masks/NAME.png. */
export async function openLabelledSet(place: string): Promise<LabelledSet> {
  const { storage, file } = await openInput(place);
  const images: Entry[] = [];
  const masks: string[] = [];
  for await (const entry of file ? [] : storage.list()) {
    if (!isInputName(entry.name)) continue;
    if (entry.name.startsWith(IMAGES)) images.push(entry);
    if (entry.name.startsWith(MASKS) && entry.name.endsWith(".png")) masks.push(entry.name);
  }
  if (images.length === 0 || masks.length === 0) {
    throw new UsageError(`${place}: a labelled set needs ${IMAGES}NAME.ext beside ${MASKS}NAME.png`);
  }
  const wanted = new Set(images.map(({ name }) => maskNameOf(name)));
  return {
    examples: images.map((image) => ({
      name: image.name.slice(IMAGES.length),
      read: (settings) => readExample(storage, image, settings),
    })),
    strayMasks: masks.filter((name) => !wanted.has(name)),
  };
}
