import sharp from "sharp";
import type { Frame } from "../core/frame.ts";
import type { Mask } from "../core/image/image.ts";
import { extent } from "../core/numeric/statistics.ts";

const OUTLINE = [0, 255, 128];

/** The frame in grey with the mask's outline, as a JPEG. */
export function drawOverlay({ width, height, values }: Frame, { mask }: { mask: Mask }): Promise<Buffer> {
  const { min, max } = extent(values);
  const rgb = new Uint8ClampedArray(3 * values.length);
  const inside = mask.values;
  for (let at = 0; at < values.length; at++) {
    const rim = inside[at] && !(inside[at - 1] && inside[at + 1] && inside[at - width] && inside[at + width]);
    if (rim) rgb.set(OUTLINE, 3 * at);
    else rgb.fill((255 * (values[at] - min)) / (max - min), 3 * at, 3 * at + 3);
  }
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .jpeg({ quality: 90, chromaSubsampling: "4:4:4" })
    .toBuffer();
}
