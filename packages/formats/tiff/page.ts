import { checkFrameSize, type Frame } from "../../core/frame.ts";
import { blankImage, type Image, type Size } from "../../core/image/image.ts";
import { decodePixels } from "../codec.ts";
import type { ByteSource } from "../format.ts";
import { pictureFrame } from "../picture.ts";
import { checkByteCount, cutShort, damaged, readingAhead, readRange, readWhole, unsupported } from "../reading.ts";
import { rescale, type SampleType, unitOf } from "../samples.ts";
import type { InputSettings } from "../settings.ts";
import { checkCompression, decompress, JPEG } from "./compression.ts";
import type { Directory } from "./directory.ts";
import { type Coding, rowBytesOf, samplesOfRows } from "./rows.ts";

const TAG = {
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  photometric: 262,
  fillOrder: 266,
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
const [WHITE_IS_ZERO, BLACK_IS_ZERO, PALETTE, Y_CB_CR] = [0, 1, 3, 6];
const KINDS: Record<number, string> = { 1: "u", 2: "i", 3: "f", 4: "u" };
const MAX_READ_AHEAD = 8 << 20;

/** A strip or tile: its rows, and how many it has. */
type Block = Coding & Size;

async function readCoding(page: Directory, size: Size, type: SampleType): Promise<Block> {
  const width = await page.number(TAG.tileWidth, size.width);
  const stripHeight = Math.min((await page.number(TAG.stripHeight, 0)) || size.height, size.height);
  const height = await page.number(TAG.tileHeight, stripHeight);
  const channels = (await page.number(TAG.planar, 1)) === 1 ? await page.number(TAG.channels, 1) : 1;
  checkFrameSize(width, height);
  if (!(Number.isInteger(channels) && channels > 0)) throw damaged("its pixels have no samples");
  return { type, predictor: await page.number(TAG.predictor, 1), width, height, channels };
}

/** A run of the page's blocks by their place in it, without those that a sparse file leaves out. */
async function fetchBlocks(
  file: ByteSource,
  page: Directory,
  first: number,
  count: number,
): Promise<Map<number, Buffer>> {
  const tiled = page.has(TAG.tileOffsets);
  const offsets = (await page.numbers(tiled ? TAG.tileOffsets : TAG.stripOffsets)).slice(first, first + count);
  const lengths = (await page.numbers(tiled ? TAG.tileLengths : TAG.stripLengths)).slice(first, first + count);
  if (Math.min(offsets.length, lengths.length) < count) throw damaged("strips or tiles are missing");
  if (offsets.some((offset, i) => offset + lengths[i] > file.size)) throw cutShort();
  const total = lengths.reduce((sum, length) => sum + length, 0);
  checkByteCount(total);
  const source = readingAhead(file, Math.min(total + 16 * count, MAX_READ_AHEAD));
  const blocks = new Map<number, Buffer>();
  for (const [place, length] of lengths.entries()) {
    if (length > 0) blocks.set(place, await readRange(source, offsets[place], length));
  }
  return blocks;
}

/** One channel, put together from the strips or tiles. */
async function readBand(file: ByteSource, page: Directory, size: Size, block: Block, band: number): Promise<Image> {
  const { width, height, channels } = block;
  const across = Math.ceil(size.width / width);
  const count = across * Math.ceil(size.height / height);
  const [first, channel] = channels === 1 ? [band * count, 0] : [0, band];
  const blocks = await fetchBlocks(file, page, first, count);
  const cutRows = blocks.has(count - 1) ? (count / across) * height - size.height : 0;
  const [rowBytes, rowsInAll] = [rowBytesOf(block), blocks.size * height - cutRows];
  checkByteCount(rowBytes * blocks.size * height);
  const image = blankImage(size);
  image.values.fill(Number.NaN);
  if (blocks.size === 0) return image;

  const [compression, fillOrder] = [await page.number(TAG.compression, 1), await page.number(TAG.fillOrder, 1)];
  const stored = [...blocks.values()];
  const bytes = await decompress({ stored, compression, fillOrder, rowBytes, rowsEach: height, rowsInAll });
  const samples = samplesOfRows(bytes, block);
  const noData = Math.fround(Number(await page.text(TAG.noData)));
  for (const [nth, place] of [...blocks.keys()].entries()) {
    const [left, top] = [(place % across) * width, Math.floor(place / across) * height];
    const [columns, rows] = [Math.min(width, size.width - left), Math.min(height, size.height - top)];
    for (let y = 0; y < rows; y++) {
      for (let x = 0, to = (top + y) * size.width + left; x < columns; x++, to++) {
        const value = Math.fround(samples[((nth * height + y) * width + x) * channels + channel]);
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
  const compression = await page.number(TAG.compression, 1);
  const kind = KINDS[await page.number(TAG.sampleFormat, 1)] ?? "complex";
  const colour = photometric > BLACK_IS_ZERO;
  const holdsCounts = kind !== "u" || bits > (photometric === PALETTE ? 8 : 16);
  if (bits < 8 || (colour && !holdsCounts) || compression === JPEG) {
    checkCompression(compression, [JPEG]);
    if (photometric === Y_CB_CR && compression !== JPEG) throw unsupported("a TIFF of YCbCr without JPEG");
    const pixels = await decodePixels(await readWhole(source), { colour, deep: bits === 16, page: index });
    return pictureFrame(pixels, settings);
  }
  const type = { kind, bytes: bits / 8, littleEndian: page.littleEndian };
  const frame = { ...(await readMeasurements(source, page, size, type)), unit: unitOf(type) };
  const isNegative = (photometric === WHITE_IS_ZERO) !== (settings.palette === "black-hot");
  if (frame.unit === "grey" && isNegative) rescale(frame.values, -1, 255);
  return frame;
}
