import { posix } from "node:path";
import { InputError, UsageError } from "../core/errors.ts";
import type { Frame } from "../core/frame.ts";
import type { Mask } from "../core/image/image.ts";
import { decodeMask } from "../formats/grey-png.ts";
import { openFile } from "../formats/index.ts";
import type { InputSettings } from "../formats/settings.ts";
import { openInput } from "../pipeline/inputs.ts";
import { isInputName } from "../pipeline/names.ts";
import { openSource } from "../pipeline/source.ts";
import type { Entry, Storage } from "../pipeline/storage/storage.ts";
import { naming } from "./read.ts";

const [IMAGES, MASKS] = ["images/", "masks/"];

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
  read(settings: InputSettings): Promise<LabelledFrame>;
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

async function readExample(storage: Storage, image: Entry, settings: InputSettings): Promise<LabelledFrame> {
  const maskName = maskNameOf(image.name);
  const stored = await storage.read(maskName);
  const { frame, sha256, maskBytes } = await naming(image.name, async () => {
    const source = await openSource(storage, image);
    const file = await openFile(source.bytes, image.name, settings);
    if (file.frameCount > 1)
      throw new InputError("recording", `it has ${file.frameCount} frames, and a mask labels one`);
    const frame = await file.read(0);
    if (!stored) throw new InputError("unmatched", `there is no ${maskName}`);
    return { frame, sha256: await source.sha256(), maskBytes: stored.bytes };
  }).catch((error: unknown) => {
    // Only a file that nobody labelled may be skipped, or a score would quietly cover fewer frames.
    throw stored && error instanceof InputError ? new InputError(error.code, error.message) : error;
  });
  const truth = await naming(maskName, () => decodeMask(maskBytes));
  if (truth.width !== frame.width || truth.height !== frame.height) {
    const sizes = `it is ${truth.width}×${truth.height}, and its image is ${frame.width}×${frame.height}`;
    throw new InputError("unmatched", `${maskName}: ${sizes}`);
  }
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
