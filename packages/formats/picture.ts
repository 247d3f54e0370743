import sharp from "sharp";
import { InputError, messageOf } from "../core/errors.ts";
import { checkFrameSize, type Frame } from "../core/frame.ts";
import type { Format } from "./format.ts";

async function decode(bytes: Buffer): Promise<Frame> {
  const picture = sharp(bytes, { ignoreIcc: true, limitInputPixels: false });
  const { width, height, depth } = await picture.metadata();
  checkFrameSize(width, height);
  picture.removeAlpha();
  if (depth !== "ushort") {
    return {
      width,
      height,
      unit: "grey",
      values: new Float32Array(await picture.toColourspace("b-w").raw().toBuffer()),
    };
  }
  // Any other colour space makes sharp scale the counts down to eight bits.
  const raw = await picture.toColourspace("grey16").raw({ depth: "ushort" }).toBuffer();
  const counts = new Uint16Array(raw.buffer, raw.byteOffset, width * height);
  return { width, height, unit: "counts", values: new Float32Array(counts) };
}

function pictureFormat(format: string, magic: string): Format {
  return {
    matches: (head) => head.toString("hex").startsWith(magic),
    open: async (source) => ({
      format,
      frameCount: 1,
      read: async () =>
        decode(await source.read(0, source.size)).catch((error: unknown) => {
          throw error instanceof InputError ? error : new InputError("corrupt", `it is damaged (${messageOf(error)})`);
        }),
    }),
  };
}

export const png = pictureFormat("png", "89504e47");
export const jpeg = pictureFormat("jpeg", "ffd8ff");
