import { InputError, NotThermal } from "../core/errors.ts";
import type { Frame } from "../core/frame.ts";
import { bmp } from "./bmp.ts";
import { inPlainWords, markingFailures } from "./boundary.ts";
import { irg } from "./cameras/infiray.ts";
import { applyUserScale } from "./degrees.ts";
import { hasOtherExtension } from "./extensions.ts";
import { flirRecording } from "./flir/recording.ts";
import type { ByteSource, Format, FrameFile } from "./format.ts";
import { jpeg } from "./jpeg.ts";
import { npy } from "./npy.ts";
import { pgm } from "./pgm.ts";
import { png } from "./png.ts";
import type { InputSettings } from "./settings.ts";
import { tiff } from "./tiff/index.ts";

const FORMATS: Format[] = [png, jpeg, flirRecording, tiff, irg, npy, pgm, bmp];
const HEAD_BYTES = 64;

async function recognise(source: ByteSource, name: string, settings: InputSettings): Promise<FrameFile> {
  const Refusal = hasOtherExtension(name) ? NotThermal : InputError;
  if (source.size === 0) throw new Refusal("no-bytes", "the file has no bytes");
  const head = await source.read(0, HEAD_BYTES);
  const format = FORMATS.find((each) => each.matches(head));
  if (format) return format.open(source, settings);
  const { openText } = await import("./text/index.ts");
  const grids = await openText(source);
  if (grids) return grids;
  throw new Refusal("not-an-image", "its content is neither an image that heatmask reads nor a grid of numbers");
}

function withoutInfinities(frame: Frame): Frame {
  const { values, unit } = frame;
  if (unit !== "celsius" && unit !== "unstated") return frame;
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) === Infinity) values[i] = Number.NaN;
  return frame;
}

/** Recognises a file by its content. The name only decides whether an unreadable file is failed or skipped. */
export async function openFile(source: ByteSource, name: string, settings: InputSettings): Promise<FrameFile> {
  const file = await inPlainWords(() => recognise(markingFailures(source), name, settings));
  return {
    ...file,
    read: (index) => inPlainWords(async () => withoutInfinities(applyUserScale(await file.read(index), settings))),
  };
}
