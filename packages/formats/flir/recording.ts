import type { ByteRange, ByteSource, Format } from "../format.ts";
import { checkFrameCount, cutShort, damaged, hasText, readingAhead, readRange, unsupported } from "../reading.ts";
import { HEADER_BYTES, MAGIC, parseBlock, parseDirectory, parseHeader, RECORD } from "./block.ts";
import { readFlirFrame } from "./frame.ts";

const SEARCH_BYTES = 1 << 20;

interface Block {
  length: number;

  hasCounts: boolean;
}

/** Reads only the header and directory. */
async function blockAt(source: ByteSource, start: number): Promise<Block | undefined> {
  const header = parseHeader(await source.read(start, HEADER_BYTES));
  if (!header) return undefined;
  const { directory } = header;
  if (start + directory.offset + directory.length > source.size) return undefined;
  const entries = parseDirectory(await source.read(start + directory.offset, directory.length), header);
  return {
    length: Math.max(HEADER_BYTES, ...[directory, ...entries].map(({ offset, length }) => offset + length)),
    hasCounts: entries.some(({ type }) => type === RECORD.counts),
  };
}

/** The start of the next block, or the end of the file. The magic alone proves nothing: it occurs inside blocks. */
async function nextBlock(source: ByteSource, from: number): Promise<number> {
  for (let start = from; start < source.size; start += SEARCH_BYTES) {
    const bytes = await source.read(start, SEARCH_BYTES + HEADER_BYTES);
    for (let at = bytes.indexOf(MAGIC); at >= 0; at = bytes.indexOf(MAGIC, at + 1)) {
      if (parseHeader(bytes.subarray(at))) return start + at;
    }
  }
  return source.size;
}

/** Whether blocks of this length fill the rest of the file, as in most SEQ files, by a look at a few of them. */
async function repeatsToEnd(source: ByteSource, start: number, length: number): Promise<boolean> {
  const count = (source.size - start) / length;
  if (!Number.isInteger(count) || count < 8) return false;
  for (const index of [count >> 2, count >> 1, count - 1]) {
    if ((await blockAt(source, start + index * length))?.length !== length) return false;
  }
  return true;
}

/** Where each frame starts. A damaged stretch counts as a frame, which fails alone when it is read. */
async function findFrames(source: ByteSource): Promise<{ starts: number[]; intact: boolean }> {
  const starts: number[] = [];
  let intact = true;
  let usual = 0;
  for (let at = 0; at < source.size; ) {
    checkFrameCount(starts.length);
    const block = await blockAt(source, at);
    if (block?.length === usual && (await repeatsToEnd(source, at, usual))) {
      checkFrameCount(starts.length + (source.size - at) / usual);
      for (; at < source.size; at += usual) starts.push(at);
    } else if (block && at + block.length <= source.size) {
      if (block.hasCounts) starts.push(at);
      usual = block.length;
      at += block.length;
    } else {
      const next = await nextBlock(source, at + 1);
      const isPadding = next - at < usual / 4 && !hasText(await source.read(at, MAGIC.length), MAGIC);
      if (!isPadding) starts.push(at);
      intact &&= isPadding || block !== undefined;
      at = next;
    }
  }
  return { starts, intact };
}

/** FFF, SEQ and CSQ: one or many blocks end to end, each with its own calibration. */
export const flirRecording: Format = {
  matches: (head) => hasText(head, MAGIC) || hasText(head, "AFF\0"),
  async open(file, settings) {
    const source = readingAhead(file, 4096);
    if (!hasText(await source.read(0, MAGIC.length), MAGIC)) throw unsupported("in FLIR's older AFF format");
    if (source.size < HEADER_BYTES) throw cutShort();
    const { starts, intact } = await findFrames(source);
    if (starts.length === 0) throw damaged("its FLIR data holds no counts");

    function extent(first: number, count: number): ByteRange {
      return { offset: starts[first], length: (starts[first + count] ?? source.size) - starts[first] };
    }
    return {
      format: starts.length > 1 ? "flir-sequence" : "flir-fff",
      frameCount: starts.length,
      async read(index) {
        const { offset, length } = extent(index, 1);
        return readFlirFrame(parseBlock(await readRange(source, offset, length)), settings);
      },
      // A run that starts in a damaged stretch would not be recognised on its own.
      extent: intact ? extent : undefined,
    };
  },
};
