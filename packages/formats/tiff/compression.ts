import sharp from "sharp";
import { damaged, slice, unsupported } from "../reading.ts";

export const [NONE, JPEG, ZSTD] = [1, 7, 50_000];
/** Fax (three kinds), LZW, Deflate (two codes) and PackBits. */
const IN_LIBTIFF = [2, 3, 4, 5, 8, 32_946, 32_773];
const MAX_ZSTD_WINDOW = 128 << 20;
const LONG = 4 << 16;

/** Strips or tiles, taken as rows of bytes one below the other. Only the last block may have fewer rows. */
export interface Blocks {
  stored: Buffer[];
  compression: number;
  fillOrder: number;
  rowBytes: number;
  rowsEach: number;
  rowsInAll: number;
}

export function checkCompression(compression: number, others: number[]): void {
  if (![NONE, ...IN_LIBTIFF, ...others].includes(compression)) {
    throw unsupported(`a TIFF of this kind with compression ${compression}`);
  }
}

/** The blocks as the strips of an 8-bit grey TIFF, so that libtiff expands them whatever their samples are. */
function asGreyTiff({ stored, compression, fillOrder, rowBytes, rowsEach, rowsInAll }: Blocks): Buffer {
  const listsAt = 16 + 12 * 9;
  const lengths = stored.map(({ length }) => length);
  let end = listsAt + 8 * stored.length;
  const offsets = lengths.map((length) => {
    end += length;
    return end - length;
  });
  const one = (tag: number, value: number): number[] => [tag + LONG, 1, value];
  const list = (tag: number, values: number[], at: number): number[] =>
    values.length === 1 ? one(tag, values[0]) : [tag + LONG, values.length, at];
  const words = [
    [0x2a4949, 10, 9 << 16],
    [one(256, rowBytes), one(257, rowsInAll), one(258, 8), one(259, compression), one(262, 1), one(266, fillOrder)],
    [list(273, offsets, listsAt), one(278, rowsEach), list(279, lengths, listsAt + 4 * stored.length), 0],
    [offsets, lengths],
  ];
  return Buffer.concat([new Uint8Array(new Uint32Array(words.flat(2)).buffer), ...stored]);
}

/** The history that a Zstandard frame asks its decoder to allocate (RFC 8878, section 3.1.1.1). */
function zstdWindow(stored: Buffer): number {
  const flags = stored.readUInt8(4);
  const isSingleSegment = (flags & 0x20) !== 0;
  if (!isSingleSegment) return 2 ** (10 + (stored.readUInt8(5) >> 3));
  return stored.readUIntLE(5 + [0, 1, 2, 4][flags & 3], [1, 2, 4, 6][flags >> 6]);
}

/** As a stream, so that a block cannot grow past its length, and one that ends early is seen to. */
async function decodeZstd(stored: Buffer, length: number): Promise<Buffer> {
  if (zstdWindow(stored) > Math.max(length, MAX_ZSTD_WINDOW)) throw damaged("its Zstandard header makes no sense");
  const { Decompress } = await import("fzstd");
  const output = Buffer.alloc(length);
  let written = 0;
  new Decompress((piece) => {
    output.set(piece, written);
    written += piece.length;
  }).push(stored, true);
  return output.subarray(0, written);
}

/** All the rows, in a new buffer. sharp's libtiff is built without Zstandard. */
export async function decompress(blocks: Blocks): Promise<Buffer> {
  const { stored, compression, rowBytes, rowsEach, rowsInAll } = blocks;
  checkCompression(compression, [ZSTD]);
  if (compression !== ZSTD && (compression !== NONE || blocks.fillOrder !== 1)) {
    return sharp(asGreyTiff(blocks), { limitInputPixels: false, unlimited: true })
      .toColourspace("b-w")
      .raw()
      .toBuffer();
  }
  const parts: Buffer[] = [];
  for (const [index, block] of stored.entries()) {
    const bytes = compression === ZSTD ? await decodeZstd(block, rowsEach * rowBytes) : block;
    parts.push(slice(bytes, 0, Math.min(rowsEach, rowsInAll - index * rowsEach) * rowBytes));
  }
  return Buffer.concat(parts);
}
