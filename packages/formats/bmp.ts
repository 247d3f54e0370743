import { decode } from "fast-bmp";
import { checkFrameSize } from "../core/frame.ts";
import type { Format } from "./format.ts";

export const bmp: Format = {
  matches: (head) => head.toString("latin1").startsWith("BM"),
  open: async (source) => ({
    format: "bmp",
    frameCount: 1,
    async read() {
      const bytes = await source.read(0, source.size);
      checkFrameSize(bytes.readInt32LE(18), Math.abs(bytes.readInt32LE(22)));
      const { width, height, channels, data } = decode(bytes);
      const table = 14 + bytes.readUInt32LE(14);
      const pixels = data as Uint8Array;
      const values = new Float32Array(width * height).map((_, i) =>
        channels === 1 ? bytes[table + 4 * pixels[i] + 1] : pixels[i * channels + 1],
      );
      return { width, height, unit: "grey", values };
    },
  }),
};
