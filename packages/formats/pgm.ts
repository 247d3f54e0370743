import { checkFrameSize } from "../core/frame.ts";
import { type Format, singleFrame } from "./format.ts";
import { pictureFrame } from "./picture.ts";
import { cutShort, damaged, readWhole, slice } from "./reading.ts";
import { nativeCopy } from "./samples.ts";

const GAP = String.raw`(?:\s|#[^\r\n]*[\r\n])+`;
const HEADER = new RegExp(String.raw`^P([25])${GAP}(\d+)${GAP}(\d+)${GAP}(\d+)\s`);

function decimalSamples(text: Buffer, count: number, most: number): Uint8Array | Uint16Array {
  if (text.length < 2 * count - 1) throw cutShort();
  const samples = most > 255 ? new Uint16Array(count) : new Uint8Array(count);
  const words = text.toString("latin1").matchAll(/#.*|(\S+)/g);
  let found = 0;
  for (const [, word] of words) {
    if (word === undefined) continue;
    if (!/^\d+$/.test(word) || Number(word) > most) throw damaged(`value ${found + 1} is not from 0 to ${most}`);
    samples[found++] = Number(word);
    if (found === count) return samples;
  }
  throw cutShort();
}

function binarySamples(stored: Buffer, count: number, most: number): Uint8Array | Uint16Array {
  if (most <= 255) return slice(stored, 0, count);
  return new Uint16Array(nativeCopy(slice(stored, 0, 2 * count), { kind: "u", bytes: 2, littleEndian: false }));
}

/** Netpbm grey maps. Values are not scaled by the stated maximum. */
export const pgm: Format = {
  matches: (head) => /^P[25]\s+[\d#]/.test(head.toString("latin1")),
  async open(source, settings) {
    const header = HEADER.exec((await source.read(0, 16_384)).toString("latin1"));
    if (!header) throw damaged("its PGM header is incomplete");
    const [kind, width, height, most] = header.slice(1).map(Number);
    checkFrameSize(width, height);
    if (most < 1 || most > 65_535) throw damaged(`its largest value, ${most}, is impossible`);
    return singleFrame("pgm", async () => {
      const stored = (await readWhole(source)).subarray(header[0].length);
      const data = (kind === 2 ? decimalSamples : binarySamples)(stored, width * height, most);
      return pictureFrame({ width, height, channels: 1, data }, settings);
    });
  },
};
