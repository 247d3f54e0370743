import { createHash } from "node:crypto";
import { PassingFailure } from "../core/errors.ts";
import { type ByteRange, type ByteSource, bytesSource } from "../formats/format.ts";
import { sha256 } from "./hash.ts";
import type { Entry, Storage } from "./storage/storage.ts";

/** Larger files are read by range, so that a recording of any length takes the same memory. */
const WHOLE_FILE_BYTES = 8 << 20;

export interface OpenSource {
  bytes: ByteSource;
  /** What was really read, which may be newer than what was listed. */
  entry: Entry;
  /** Reads a large file through, so ask only once the file is known to be worth it. */
  sha256(): Promise<string>;
}

const vanished = (): PassingFailure => new PassingFailure("changed", "it was changed or removed while being read");

/** A stored file, or a part of it, read by range. Fails if the file changes on the way. */
export function rangedSource(storage: Storage, entry: Entry, part?: ByteRange): ByteSource {
  const { offset: start, length: size } = part ?? { offset: 0, length: entry.size };
  return {
    size,
    async read(offset, wanted) {
      const range = { offset: start + offset, length: Math.min(wanted, size - offset) };
      if (range.length <= 0) return Buffer.alloc(0);
      const found = await storage.read(entry.name, { range, version: entry.version });
      if (found?.entry.stamp !== entry.stamp) throw vanished();
      return found.bytes;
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
