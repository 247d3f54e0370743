import sharp from "sharp";
import type { Image } from "../core/image/image.ts";

/** Whole values from 0 to 65,535 as a 16-bit grey PNG. */
export function encodeCountsPng({ width, height, values }: Image): Promise<Buffer> {
  return sharp(new Uint16Array(values), { raw: { width, height, channels: 1 } })
    .toColourspace("grey16")
    .png()
    .toBuffer();
}
