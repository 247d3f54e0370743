import type { ByteRange } from "../format.ts";
import { cutShort, damaged, Fields, hasText, slice } from "../reading.ts";

export const MAGIC = "FFF\0";
export const HEADER_BYTES = 64;
export const RECORD = { counts: 0x01, calibration: 0x20, gps: 0x2b };

const ENTRY_BYTES = 32;
const MAX_ENTRIES = 1024;

/** The last record of a CSQ file can claim a few bytes of padding that were never written. */
const MISSING_PADDING = 8;

export interface BlockHeader {
  littleEndian: boolean;
  directory: ByteRange;
}

export interface RecordEntry extends ByteRange {
  type: number;
}

/** Undefined unless an FFF block starts here. Its byte order is the one that gives a version from 100 to 199. */
export function parseHeader(bytes: Buffer): BlockHeader | undefined {
  if (bytes.length < HEADER_BYTES || !hasText(bytes, MAGIC)) return undefined;
  const fields = [new Fields(bytes, false), new Fields(bytes, true)].find(
    (each) => each.u32(0x14) >= 100 && each.u32(0x14) < 200,
  );
  if (!fields || fields.u32(0x1c) > MAX_ENTRIES) return undefined;
  const directory = { offset: fields.u32(0x18), length: ENTRY_BYTES * fields.u32(0x1c) };
  return { littleEndian: fields.littleEndian, directory };
}

export function parseDirectory(bytes: Buffer, { littleEndian }: BlockHeader): RecordEntry[] {
  const fields = new Fields(bytes, littleEndian);
  const entries: RecordEntry[] = [];
  for (let at = 0; at + ENTRY_BYTES <= bytes.length; at += ENTRY_BYTES) {
    const entry = { type: fields.u16(at), offset: fields.u32(at + 0x0c), length: fields.u32(at + 0x10) };
    if (entry.type !== 0 && entry.length > 0) entries.push(entry);
  }
  return entries;
}

/** Gives the records of one block, by type. */
export type Records = (type: number) => Buffer | undefined;

export function parseBlock(block: Buffer): Records {
  const header = parseHeader(block);
  if (!header) throw block.length < HEADER_BYTES ? cutShort() : damaged("its FLIR header makes no sense");
  const entries = parseDirectory(slice(block, header.directory.offset, header.directory.length), header);
  return (type) => {
    const entry = entries.find((each) => each.type === type);
    if (entry && entry.offset + entry.length > block.length + MISSING_PADDING) throw cutShort();
    return entry && block.subarray(entry.offset, entry.offset + entry.length);
  };
}

/** The counts and the calibration each have a byte order of their own: they start with the number 2. */
export function recordFields(record: Buffer): Fields {
  return new Fields(record, record[1] === 0);
}
