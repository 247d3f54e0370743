import sharp from "sharp";
import { MAX_PIXELS } from "../core/frame.ts";
import type { Size } from "../core/image/image.ts";

// Frames are spread over workers, and no file is decoded twice: more threads or a cache would only cost memory.
sharp.concurrency(1);
sharp.cache(false);

/** Interleaved channels, row by row: grey or red, green and blue, and then alpha if their number is even. */
export interface Pixels extends Size {
  channels: number;
  data: Uint8Array | Uint16Array;
}

export interface Layout {
  colour: boolean;
  /** 16 bits a sample. */
  deep: boolean;
  page?: number;
}

/** Decodes on the stored grid. Naming the colour space is what keeps sharp from scaling 16 bits down to 8. */
export async function decodePixels(bytes: Uint8Array, { colour, deep, page }: Layout): Promise<Pixels> {
  const spaces = deep ? ["grey16", "rgb16"] : ["b-w", "srgb"];
  const { data, info } = await sharp(bytes, { ignoreIcc: true, limitInputPixels: MAX_PIXELS, page })
    .toColourspace(spaces[Number(colour)])
    .raw({ depth: deep ? "ushort" : "uchar" })
    .toBuffer({ resolveWithObject: true });
  const { width, height, channels } = info;
  return {
    width,
    height,
    channels,
    data: deep ? new Uint16Array(data.buffer, data.byteOffset, data.length / 2) : data,
  };
}
