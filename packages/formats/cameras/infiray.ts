import type { Frame } from "../../core/frame.ts";
import { inCelsius } from "../degrees.ts";
import { type Format, singleFrame } from "../format.ts";
import { APP2, APP3, type Jpeg } from "../jpeg-segments.ts";
import { damaged, Fields, hasText, readWhole } from "../reading.ts";
import { readGrid, U16_LE } from "../samples.ts";

const BLOCK = { preview: 0x20, temperature: 0x30 };

/** InfiRay's phone cameras: APP2 describes a preview, sixty-fourths of a kelvin and a photo, which fill APP3. */
export function readInfiRayJpeg(file: Jpeg): (() => Frame) | undefined {
  const description = file.payloads(APP2).find((payload) => hasText(payload, "IJPEG", 4));
  if (!description) return undefined;
  const fields = new Fields(description, true);
  const length = fields.u64(BLOCK.temperature);
  if (length === 0) return undefined;
  return () => {
    const stored = Buffer.concat(file.payloads(APP3)).subarray(fields.u64(BLOCK.preview));
    const width = fields.u16(BLOCK.temperature + 10);
    // The stated height counts bytes, not samples.
    return inCelsius(readGrid(stored, width, length / 2 / width, U16_LE), "kelvin", 1 / 64);
  };
}

const [C200, VEVOR, AUTEL] = [0xcaac, 0xbaab, 0x04a0];

/** InfiRay's handhelds and their relatives: a header, a byte of preview for each pixel, and then kelvin. */
export const irg: Format = {
  matches: (head) => head.length >= 14 && [C200, VEVOR, AUTEL].includes(head.readUInt16BE(0)) && head[3] === 0,
  open: async (source) =>
    singleFrame("irg", async () => {
      const bytes = await readWhole(source);
      const magic = bytes.readUInt16BE(0);
      const [height, width] = [bytes.readUInt16LE(8), bytes.readUInt16LE(10)];
      if (bytes.readUInt32LE(4) !== width * height) throw damaged("its size and its pixel count disagree");
      const grid = readGrid(bytes.subarray(bytes.readUInt16LE(2) + width * height), width, height, U16_LE);
      const step = magic === C200 && bytes[12] === 0 ? 1 / 16 : 1 / 10;
      return inCelsius(grid, "kelvin", step, magic === AUTEL ? -0.05 : 0);
    }),
};
