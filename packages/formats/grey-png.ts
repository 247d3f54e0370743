import sharp from "sharp";
import type { Mask } from "../core/image/image.ts";

/** A mask, an edge map or a label image as an 8-bit grey PNG, with its values unchanged. */
export function encodeGreyPng({ width, height, values }: Mask): Promise<Buffer> {
  return sharp(values, { raw: { width, height, channels: 1 } })
    .toColourspace("b-w")
    .png({ compressionLevel: 3 })
    .toBuffer();
}
