import { inflateSync } from "node:zlib";
import { damaged, unsupported } from "../reading.ts";
import { nativeCopy, readSamples, type SampleType } from "../samples.ts";
import { decodeLzw } from "./lzw.ts";

const [NONE, LZW, DEFLATE, OLD_DEFLATE, PACK_BITS, ZSTD] = [1, 5, 8, 32_946, 32_773, 50_000];
const [DIFFERENCES, FLOAT_DIFFERENCES] = [2, 3];
const MAX_ZSTD_WINDOW = 128 << 20;

/** How each strip or tile of a page is stored. */
export interface Coding {
  type: SampleType;
  compression: number;
  predictor: number;
  width: number;
  height: number;
  /** Samples in each pixel of a block. */
  channels: number;
}

function unpackBits(stored: Buffer, length: number): Uint8Array {
  const output = Buffer.alloc(length);
  let written = 0;
  for (let at = 0; at + 1 < stored.length && written < length; ) {
    const code = stored.readInt8(at++);
    if (code >= 0) {
      written += stored.copy(output, written, at, at + code + 1);
      at += code + 1;
    } else if (code > -128) {
      const end = Math.min(written + 1 - code, length);
      output.fill(stored[at++], written, end);
      written = end;
    }
  }
  return output.subarray(0, written);
}

/** The history that a Zstandard frame asks its decoder to allocate (RFC 8878, section 3.1.1.1). */
function zstdWindow(stored: Buffer): number {
  const flags = stored.readUInt8(4);
  const isSingleSegment = (flags & 0x20) !== 0;
  if (!isSingleSegment) return 2 ** (10 + (stored.readUInt8(5) >> 3));
  return stored.readUIntLE(5 + [0, 1, 2, 4][flags & 3], [1, 2, 4, 6][flags >> 6]);
}

/** As a stream, so that a block cannot grow past its length, and one that ends early is seen to. */
async function decodeZstd(stored: Buffer, length: number): Promise<Uint8Array> {
  if (zstdWindow(stored) > Math.max(length, MAX_ZSTD_WINDOW)) throw damaged("its Zstandard header makes no sense");
  const { Decompress } = await import("fzstd");
  const output = new Uint8Array(length);
  let written = 0;
  new Decompress((piece) => {
    output.set(piece, written);
    written += piece.length;
  }).push(stored, true);
  return output.subarray(0, written);
}

async function decompress(stored: Buffer, { compression }: Coding, length: number): Promise<Uint8Array> {
  if (compression === NONE) return stored;
  if (compression === LZW) return decodeLzw(stored, length);
  if (compression === DEFLATE || compression === OLD_DEFLATE) return inflateSync(stored, { maxOutputLength: length });
  if (compression === PACK_BITS) return unpackBits(stored, length);
  if (compression === ZSTD) return decodeZstd(stored, length);
  throw unsupported(`a TIFF with compression ${compression}`);
}

/** In place: each value becomes the running sum along its row, wrapping round as the array's type does. */
function accumulate(values: Uint8Array | Uint16Array | Uint32Array, rowLength: number, step: number): void {
  for (let row = 0; row < values.length; row += rowLength) {
    for (let i = row + step; i < row + rowLength; i++) values[i] += values[i - step];
  }
}

function undoDifferences(bytes: Uint8Array, { type, width, channels }: Coding): ArrayLike<number> {
  const Words = [Uint8Array, Uint16Array, Uint32Array].find((each) => each.BYTES_PER_ELEMENT === type.bytes);
  if (!Words) throw unsupported("a TIFF of 64-bit differences");
  const buffer = nativeCopy(bytes, type);
  accumulate(new Words(buffer), width * channels, channels);
  return readSamples(new Uint8Array(buffer), { ...type, littleEndian: true });
}

/** Each row holds all its samples' highest bytes, then their next highest and so on, as differences. */
function undoFloatDifferences(bytes: Uint8Array, { type, width, channels }: Coding): ArrayLike<number> {
  const count = width * channels;
  const planes = new Uint8Array(bytes);
  accumulate(planes, count * type.bytes, channels);
  const joined = new Uint8Array(planes.length);
  for (let row = 0, to = 0; row < planes.length; row += count * type.bytes) {
    for (let i = 0; i < count; i++) {
      for (let plane = 0; plane < type.bytes; plane++) joined[to++] = planes[row + plane * count + i];
    }
  }
  return readSamples(joined, { ...type, littleEndian: false });
}

/** The samples of the first rows of a strip or tile. */
export async function decodeBlock(stored: Buffer, coding: Coding, rows: number): Promise<ArrayLike<number>> {
  const rowBytes = coding.width * coding.channels * coding.type.bytes;
  const bytes = (await decompress(stored, coding, coding.height * rowBytes)).subarray(0, rows * rowBytes);
  if (bytes.length < rows * rowBytes) throw damaged("a strip or tile holds too few pixels");
  if (coding.predictor === DIFFERENCES) return undoDifferences(bytes, coding);
  if (coding.predictor === FLOAT_DIFFERENCES) return undoFloatDifferences(bytes, coding);
  return readSamples(bytes, coding.type);
}
