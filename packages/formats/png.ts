import { checkFrameSize } from "../core/frame.ts";
import { decodePixels } from "./codec.ts";
import { type Format, singleFrame } from "./format.ts";
import { pictureFrame } from "./picture.ts";
import { hasText, readRange, readWhole } from "./reading.ts";

const HAS_COLOUR = 2;

export const png: Format = {
  matches: (head) => hasText(head, "\x89PNG"),
  async open(source, settings) {
    const header = await readRange(source, 16, 10);
    checkFrameSize(header.readUInt32BE(0), header.readUInt32BE(4));
    const layout = { deep: header[8] === 16, colour: (header[9] & HAS_COLOUR) !== 0 };
    return singleFrame("png", async () => pictureFrame(await decodePixels(await readWhole(source), layout), settings));
  },
};
