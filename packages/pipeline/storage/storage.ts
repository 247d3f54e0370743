import { InputError } from "../../core/errors.ts";
import type { ByteRange } from "../../formats/format.ts";

/** A stored file. */
export interface Entry {
  /** Relative to the place, with forward slashes. */
  name: string;
  size: number;
  /** Changes whenever the content does: an ETag, or a file's size and times. */
  stamp: string;
  /** In a versioned bucket. */
  version?: string;
}

export interface ListOptions {
  /** Only names that start with this. */
  prefix?: string;
  /** Resumes behind this name. */
  after?: string;
}

export interface ReadOptions {
  range?: ByteRange;
  version?: string;
}

/** A folder or an S3 prefix. A file that is not there is undefined, not an error. */
export interface Storage {
  /** An absolute path, or s3://bucket/prefix/. */
  readonly place: string;
  /** Everything below the place, in one fixed order. */
  list(options?: ListOptions): AsyncIterable<Entry>;
  stat(name: string): Promise<Entry | undefined>;
  read(name: string, options?: ReadOptions): Promise<{ bytes: Buffer; entry: Entry } | undefined>;
  /** A reader sees the old content or the new, never a part. */
  write(name: string, bytes: Uint8Array | string): Promise<void>;
  /** The same for a local file's content, which is never held in memory. */
  writeFile(name: string, path: string): Promise<void>;
  remove(name: string): Promise<void>;
}

/** How many small requests to keep in flight, to hide the network's delay. */
export const IN_FLIGHT = 16;

/** What this thread has asked of storage, in the requests that S3 charges for. Repeated attempts count. */
export const requestCounts = { get: 0, head: 0, put: 0, list: 0 };

/** The place itself is failing (full, unwritable, unreachable), so that going on to other frames is pointless. */
export class StorageError extends Error {
  override name = "StorageError";
}

export function nameTooLong(): InputError {
  return new InputError("long-name", "its name is too long to add a suffix to");
}
