import { checkFrameSize } from "../core/frame.ts";
import { decodePixels } from "./codec.ts";
import { type Format, singleFrame } from "./format.ts";
import { pictureFrame } from "./picture.ts";
import { hasText, readRange, readWhole } from "./reading.ts";

const GREY = 0;

export const png: Format = {
  matches: (head) => hasText(head, "\x89PNG"),
  async open(source, settings) {
    const header = await readRange(source, 16, 10);
    checkFrameSize(header.readUInt32BE(0), header.readUInt32BE(4));
    const deep = header[8] === 16;
    return singleFrame("png", async () => {
      const bytes = await readWhole(source);
      // sharp drops the alpha of 8-bit grey, and keeps that of colour.
      const hasKey = bytes.subarray(0, bytes.indexOf("IDAT")).includes("tRNS");
      return pictureFrame(await decodePixels(bytes, { deep, colour: header[9] !== GREY || hasKey }), settings);
    });
  },
};
