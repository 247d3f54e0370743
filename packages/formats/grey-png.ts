import sharp from "sharp";
import { InputError, messageOf } from "../core/errors.ts";
import { MAX_PIXELS } from "../core/frame.ts";
import type { Mask } from "../core/image/image.ts";

/** A mask, an edge map or a label image as an 8-bit grey PNG, with its values unchanged. */
export function encodeGreyPng({ width, height, values }: Mask): Promise<Buffer> {
  return sharp(values, { raw: { width, height, channels: 1 } })
    .toColourspace("b-w")
    .png({ compressionLevel: 3 })
    .toBuffer();
}

/** Any picture as a mask: 255 where it is brighter than mid-grey. */
export async function decodeMask(bytes: Uint8Array): Promise<Mask> {
  try {
    const picture = sharp(bytes, { ignoreIcc: true, limitInputPixels: MAX_PIXELS }).flatten().toColourspace("b-w");
    const { data, info } = await picture.raw().toBuffer({ resolveWithObject: true });
    return {
      width: info.width,
      height: info.height,
      values: new Uint8Array(data).map((grey) => (grey > 127 ? 255 : 0)),
    };
  } catch (error) {
    throw new InputError("corrupt", `it cannot be read as a mask (${messageOf(error)})`);
  }
}
