import type { Frame } from "../core/frame.ts";
import type { InputSettings } from "./settings.ts";

/** A file's bytes, wherever they are kept. */
export interface ByteSource {
  size: number;
  /** Fewer bytes than asked for come back only at the end of the file. */
  read(offset: number, length: number): Promise<Buffer>;
}

export interface ByteRange {
  offset: number;
  length: number;
}

/** An opened file of one frame or many. Opening and reading throw only InputError, or what the source throws. */
export interface FrameFile {
  format: string;
  frameCount: number;
  /** Counts from 0. */
  read(index: number): Promise<Frame>;
  /** Where a run of frames lies, for formats in which those bytes alone are again a valid file. */
  extent?(first: number, count: number): ByteRange;
}

export interface Format {
  /** Judges by the file's first bytes. */
  matches(head: Buffer): boolean;
  open(source: ByteSource, settings: InputSettings): Promise<FrameFile>;
}

export function bytesSource(bytes: Uint8Array): ByteSource {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return { size: buffer.length, read: async (offset, length) => buffer.subarray(offset, offset + length) };
}

/** For a format that holds one frame and is decoded from all its bytes. */
export function singleFrame(format: string, read: () => Promise<Frame> | Frame): FrameFile {
  return { format, frameCount: 1, read: async () => read() };
}
