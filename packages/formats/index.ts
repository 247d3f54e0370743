import { InputError } from "../core/errors.ts";
import { bmp } from "./bmp.ts";
import type { ByteSource, Format, FrameFile } from "./format.ts";
import { jpeg, png } from "./picture.ts";
import type { InputSettings } from "./settings.ts";

const FORMATS: Format[] = [jpeg, png, bmp];

/** Recognises a file by its content. The name only decides whether an unreadable file is failed or skipped. */
export async function openFile(source: ByteSource, _name: string, settings: InputSettings): Promise<FrameFile> {
  if (source.size === 0) throw new InputError("no-bytes", "the file has no bytes");
  const head = await source.read(0, 64);
  const format = FORMATS.find((each) => each.matches(head));
  if (!format) throw new InputError("not-an-image", "its content is no image format that heatmask reads");
  return format.open(source, settings);
}
