// Of the libraries, fast-bmp, nsbmp and bmpimagejs refuse common run-length files; bmp-ts accepts cut ones and is 7× slower.
import { checkFrameSize } from "../core/frame.ts";
import type { Size } from "../core/image/image.ts";
import { readUniTrend } from "./cameras/uni-trend.ts";
import type { Pixels } from "./codec.ts";
import { type Format, singleFrame } from "./format.ts";
import { pictureFrame } from "./picture.ts";
import { cutShort, hasText, readRange, readWhole, slice, unsupported } from "./reading.ts";
import { packedSample } from "./samples.ts";

const FILE_HEADER = 14;
const CORE_HEADER = 12;
const HEADER_SIZES = [CORE_HEADER, 40, 52, 56, 64, 108, 124];
const [PLAIN, RLE8, RLE4, BIT_FIELDS] = [0, 1, 2, 3];
const DEPTHS = [[1, 2, 4, 8, 16, 24, 32], [8], [4], [16, 32]];
const [END_OF_ROW, END_OF_PICTURE, JUMP] = [0, 1, 2];

interface Header extends Size {
  topDown: boolean;
  bits: number;
  compression: number;
  /** Where the pixels start. */
  start: number;
  table: { offset: number; step: number };
}

function parseHeader(bytes: Buffer): Header {
  const size = bytes.readUInt32LE(FILE_HEADER);
  const core = size === CORE_HEADER;
  const width = core ? bytes.readUInt16LE(18) : bytes.readInt32LE(18);
  const height = core ? bytes.readUInt16LE(20) : bytes.readInt32LE(22);
  const bits = bytes.readUInt16LE(core ? 24 : 28);
  const compression = core ? PLAIN : bytes.readUInt32LE(30);
  checkFrameSize(width, Math.abs(height));
  if (!DEPTHS[compression]?.includes(bits)) throw unsupported(`a ${bits}-bit BMP with compression ${compression}`);
  const table = { offset: FILE_HEADER + size, step: core ? 3 : 4 };
  const start = bytes.readUInt32LE(10);
  return { width, height: Math.abs(height), topDown: height < 0, bits, compression, start, table };
}

/** Gives each row's bytes, counting from the top. */
function storedRows(bytes: Buffer, { width, height, bits, start, topDown }: Header): (y: number) => Buffer {
  const stride = 4 * Math.ceil((width * bits) / 32);
  const rows = slice(bytes, start, (height - 1) * stride + Math.ceil((width * bits) / 8));
  return (y) => rows.subarray((topDown ? y : height - 1 - y) * stride);
}

function plainIndices(bytes: Buffer, header: Header): Uint8Array {
  const { width, height, bits } = header;
  const rowAt = storedRows(bytes, header);
  const indices = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = rowAt(y);
    if (bits === 8) indices.set(row.subarray(0, width), y * width);
    else for (let x = 0; x < width; x++) indices[y * width + x] = packedSample(row, 0, x, bits);
  }
  return indices;
}

function runLengthIndices(bytes: Buffer, { width, height, bits, start, topDown }: Header): Uint8Array {
  const indices = new Uint8Array(width * height);
  let [at, x, y] = [start, 0, 0];
  while (y < height - 1 || (y < height && x < width)) {
    if (at + 2 > bytes.length) throw cutShort();
    const repeats = bytes[at++];
    const code = bytes[at++];
    const row = (topDown ? y : height - 1 - y) * width;
    if (repeats > 0) {
      for (let n = 0; n < repeats && x < width; n++)
        indices[row + x++] = bits === 8 ? code : packedSample(bytes, at - 1, n % 2, bits);
    } else if (code === END_OF_PICTURE) {
      break;
    } else if (code === END_OF_ROW) {
      [x, y] = [0, y + 1];
    } else if (code === JUMP) {
      x += bytes.readUInt8(at++);
      y += bytes.readUInt8(at++);
    } else {
      const literals = slice(bytes, at, 2 * Math.ceil((code * bits) / 16));
      for (let n = 0; n < code && x < width; n++) indices[row + x++] = packedSample(literals, 0, n, bits);
      at += literals.length;
    }
  }
  return indices;
}

function indexedPixels(bytes: Buffer, header: Header): Pixels {
  const { width, height, bits, compression, start, table } = header;
  const indices = (compression === RLE8 || compression === RLE4 ? runLengthIndices : plainIndices)(bytes, header);
  const entries = bytes.subarray(table.offset, start);
  const [blue, green, red] = [0, 1, 2].map((channel) =>
    new Uint8Array(1 << bits).map((_, index) => entries[index * table.step + channel]),
  );
  const isGrey = red.every((value, index) => value === green[index] && value === blue[index]);
  const lookups = isGrey ? [red] : [red, green, blue];
  const channels = lookups.length;
  const data = new Uint8Array(indices.length * channels);
  for (const [channel, lookup] of lookups.entries()) {
    for (let i = 0; i < indices.length; i++) data[i * channels + channel] = lookup[indices[i]];
  }
  return { width, height, channels, data };
}

function channelMasks(bytes: Buffer, { bits, compression, table }: Header): number[] {
  if (compression === BIT_FIELDS) {
    const [red, green, blue, alpha] = [54, 58, 62, 66].map((at, i) =>
      i < 3 || table.offset > at ? bytes.readUInt32LE(at) : 0,
    );
    return alpha ? [red, green, blue, alpha] : [red, green, blue];
  }
  return bits === 16 ? [0x7c00, 0x3e0, 0x1f] : [0xff0000, 0xff00, 0xff];
}

function directPixels(bytes: Buffer, header: Header): Pixels {
  const { width, height, bits } = header;
  const rowAt = storedRows(bytes, header);
  const masks = channelMasks(bytes, header);
  const data = new Uint8Array(masks.length * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const row = rowAt(y);
    for (let x = 0; x < width; x++) {
      if (bits === 24) {
        data[to++] = row[3 * x + 2];
        data[to++] = row[3 * x + 1];
        data[to++] = row[3 * x];
      } else {
        const word = bits === 16 ? row.readUInt16LE(2 * x) : row.readUInt32LE(4 * x);
        for (const mask of masks) data[to++] = Math.round((255 * ((word & mask) >>> 0)) / mask);
      }
    }
  }
  return { width, height, channels: masks.length, data };
}

export const bmp: Format = {
  matches: (head) => hasText(head, "BM") && head.length >= 18 && HEADER_SIZES.includes(head.readUInt32LE(FILE_HEADER)),
  async open(source, settings) {
    const header = parseHeader(await readRange(source, 0, Math.min(source.size, 34)));
    const bytes = await readWhole(source);
    const plane = readUniTrend(bytes, header);
    if (plane) return singleFrame("uni-t-bmp", plane);
    const decode = header.bits <= 8 ? indexedPixels : directPixels;
    return singleFrame("bmp", () => pictureFrame(decode(bytes, header), settings));
  },
};
