import { createHash } from "node:crypto";
import { PassingFailure } from "../core/errors.ts";
import { type ByteRange, type ByteSource, bytesSource } from "../formats/format.ts";
import { sha256 } from "./hash.ts";
import type { Entry, Storage } from "./storage/storage.ts";

/** Larger files are read by range, so that a recording of any length takes the same memory. */
const WHOLE_FILE_BYTES = 8 << 20;

/** Parsers ask for a header at a time, and a request costs as long as this many bytes take to arrive. */
const READ_AHEAD_BYTES = 1 << 20;

/** The code of the failure of a file that is not the one that was listed. */
export const CHANGED = "changed";

export interface OpenSource {
  bytes: ByteSource;
  /** What was really read, which may be newer than what was listed. */
  entry: Entry;
  /** Reads a large file through, so ask only once the file is known to be worth it. */
  sha256(): Promise<string>;
}

const vanished = (): PassingFailure => new PassingFailure(CHANGED, "it was changed or removed while being read");

/** Whether a record is of this very file. A listing tells no version, and then the stamp decides. */
export function isOf(record: Partial<Entry>, { stamp, version = record.version }: Entry): boolean {
  return record.stamp === stamp && record.version === version;
}

/** A stored file, or a part of it, read by range. Fails if the file changes on the way. */
export function rangedSource(storage: Storage, entry: Entry, part?: ByteRange): ByteSource {
  const { offset: start, length: size } = part ?? { offset: 0, length: entry.size };
  let held: { offset: number; bytes: Buffer } = { offset: 0, bytes: Buffer.alloc(0) };
  return {
    size,
    async read(offset, wanted) {
      const end = Math.min(offset + wanted, size);
      if (end <= offset) return Buffer.alloc(0);
      if (offset < held.offset || end > held.offset + held.bytes.length) {
        const length = Math.min(Math.max(wanted, READ_AHEAD_BYTES), size - offset);
        const found = await storage.read(entry.name, {
          range: { offset: start + offset, length },
          version: entry.version,
        });
        if (found?.entry.stamp !== entry.stamp) throw vanished();
        held = { offset, bytes: found.bytes };
      }
      // A copy, because a parser may swap bytes in place.
      return Buffer.from(held.bytes.subarray(offset - held.offset, end - held.offset));
    },
  };
}

async function hashInPieces(bytes: ByteSource): Promise<string> {
  const hash = createHash("sha256");
  for (let offset = 0; offset < bytes.size; offset += WHOLE_FILE_BYTES)
    hash.update(await bytes.read(offset, WHOLE_FILE_BYTES));
  return hash.digest("hex");
}

export async function openSource(storage: Storage, listed: Entry): Promise<OpenSource> {
  if (listed.size > WHOLE_FILE_BYTES) {
    const entry = await storage.stat(listed.name);
    if (!entry) throw vanished();
    const bytes = rangedSource(storage, entry);
    let digest: Promise<string> | undefined;
    return { bytes, entry, sha256: () => (digest ??= hashInPieces(bytes)) };
  }
  const found = await storage.read(listed.name);
  if (!found) throw vanished();
  const digest = sha256(found.bytes);
  return { bytes: bytesSource(found.bytes), entry: found.entry, sha256: async () => digest };
}
