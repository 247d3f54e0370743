import { checkFrameSize, type Frame } from "../../core/frame.ts";
import { blankImage, type Image, type Size } from "../../core/image/image.ts";
import { decodePixels } from "../codec.ts";
import type { ByteSource } from "../format.ts";
import { pictureFrame } from "../picture.ts";
import { checkByteCount, cutShort, damaged, readingAhead, readRange, readWhole } from "../reading.ts";
import { rescale, type SampleType, unitOf } from "../samples.ts";
import type { InputSettings } from "../settings.ts";
import { type Coding, decodeBlock } from "./blocks.ts";
import type { Directory } from "./directory.ts";

const TAG = {
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  photometric: 262,
  stripOffsets: 273,
  channels: 277,
  stripHeight: 278,
  stripLengths: 279,
  planar: 284,
  predictor: 317,
  tileWidth: 322,
  tileHeight: 323,
  tileOffsets: 324,
  tileLengths: 325,
  extraSamples: 338,
  sampleFormat: 339,
  noData: 42_113,
};
const [WHITE_IS_ZERO, BLACK_IS_ZERO] = [0, 1];
const JPEG = 7;
const KINDS: Record<number, string> = { 1: "u", 2: "i", 3: "f", 4: "u" };
const MAX_READ_AHEAD = 8 << 20;

async function readCoding(page: Directory, size: Size, type: SampleType): Promise<Coding> {
  const width = await page.number(TAG.tileWidth, size.width);
  const stripHeight = Math.min((await page.number(TAG.stripHeight, 0)) || size.height, size.height);
  const height = await page.number(TAG.tileHeight, stripHeight);
  const channels = (await page.number(TAG.planar, 1)) === 1 ? await page.number(TAG.channels, 1) : 1;
  checkFrameSize(width, height);
  if (!(Number.isInteger(channels) && channels > 0)) throw damaged("its pixels have no samples");
  checkByteCount(Math.max(width, size.width) * Math.max(height, size.height) * channels * type.bytes);
  const [compression, predictor] = [await page.number(TAG.compression, 1), await page.number(TAG.predictor, 1)];
  return { type, compression, predictor, width, height, channels };
}

/** One channel, put together from the strips or tiles. Those that a sparse file leaves out are missing. */
async function readBand(file: ByteSource, page: Directory, size: Size, coding: Coding, band: number): Promise<Image> {
  const tiled = page.has(TAG.tileOffsets);
  const offsets = await page.numbers(tiled ? TAG.tileOffsets : TAG.stripOffsets);
  const lengths = await page.numbers(tiled ? TAG.tileLengths : TAG.stripLengths);
  const across = Math.ceil(size.width / coding.width);
  const count = across * Math.ceil(size.height / coding.height);
  const [first, channel] = coding.channels === 1 ? [band * count, 0] : [0, band];
  if (Math.min(offsets.length, lengths.length) < first + count) throw damaged("strips or tiles are missing");
  if (offsets.some((offset, i) => offset + lengths[i] > file.size)) throw cutShort();

  const total = lengths.reduce((sum, length) => sum + length, 0);
  const source = readingAhead(file, Math.min(total + 16 * count, MAX_READ_AHEAD));
  const noData = Math.fround(Number(await page.text(TAG.noData)));
  const image = blankImage(size);
  image.values.fill(Number.NaN);
  for (let block = 0; block < count; block++) {
    if (lengths[first + block] === 0) continue;
    const [left, top] = [(block % across) * coding.width, Math.floor(block / across) * coding.height];
    const [columns, rows] = [Math.min(coding.width, size.width - left), Math.min(coding.height, size.height - top)];
    const stored = await readRange(source, offsets[first + block], lengths[first + block]);
    const samples = await decodeBlock(stored, coding, rows);
    for (let y = 0; y < rows; y++) {
      for (let x = 0, to = (top + y) * size.width + left; x < columns; x++, to++) {
        const value = Math.fround(samples[(y * coding.width + x) * coding.channels + channel]);
        if (value !== noData) image.values[to] = value;
      }
    }
  }
  return image;
}

async function readMeasurements(source: ByteSource, page: Directory, size: Size, type: SampleType): Promise<Image> {
  const coding = await readCoding(page, size, type);
  const image = await readBand(source, page, size, coding, 0);
  const hasAlpha = (await page.number(TAG.extraSamples, 0)) > 0 && (await page.number(TAG.channels, 1)) === 2;
  if (hasAlpha) {
    const alpha = await readBand(source, page, size, coding, 1);
    for (let i = 0; i < alpha.values.length; i++) if (!(alpha.values[i] > 0)) image.values[i] = Number.NaN;
  }
  return image;
}

/** Measurements are read by range and unchanged, which sharp cannot do for every type. Pictures are left to it. */
export async function readPage(
  source: ByteSource,
  page: Directory,
  index: number,
  settings: InputSettings,
): Promise<Frame> {
  const size = { width: await page.number(TAG.width, 0), height: await page.number(TAG.height, 0) };
  checkFrameSize(size.width, size.height);
  const bits = await page.number(TAG.bits, 1);
  const photometric = await page.number(TAG.photometric, BLACK_IS_ZERO);
  const colour = photometric > BLACK_IS_ZERO;
  if (bits < 8 || (colour && bits <= 16) || (await page.number(TAG.compression, 1)) === JPEG) {
    const pixels = await decodePixels(await readWhole(source), { colour, deep: bits === 16, page: index });
    return pictureFrame(pixels, settings);
  }
  const kind = KINDS[await page.number(TAG.sampleFormat, 1)] ?? "complex";
  const type = { kind, bytes: bits / 8, littleEndian: page.littleEndian };
  const frame = { ...(await readMeasurements(source, page, size, type)), unit: unitOf(type) };
  const isNegative = (photometric === WHITE_IS_ZERO) !== (settings.palette === "black-hot");
  if (frame.unit === "grey" && isNegative) rescale(frame.values, -1, 255);
  return frame;
}
