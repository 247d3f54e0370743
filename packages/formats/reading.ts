import { InputError } from "../core/errors.ts";
import type { ByteSource } from "./format.ts";

/** Holds 40 megapixels of any common sample type. Recordings are never read whole, and have no such limit. */
const MAX_WHOLE_BYTES = 256 << 20;

const MAX_FRAMES = 999_999;

export function damaged(cause: string): InputError {
  return new InputError("corrupt", `it is damaged: ${cause}`);
}

export function cutShort(): InputError {
  return new InputError("corrupt", "it is cut short: it holds less than its header promises");
}

export function unsupported(what: string): InputError {
  return new InputError("unsupported", `it is ${what}, which heatmask does not read`);
}

/** For a part that the rest of the file can do without. A failing source still throws. */
export async function unlessDamaged<T>(read: () => Promise<T>): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError || error instanceof RangeError) return undefined;
    throw error;
  }
}

export function checkFrameCount(count: number): void {
  if (count > MAX_FRAMES) throw new InputError("too-large", `it is over the limit of ${MAX_FRAMES} frames`);
}

export function checkByteCount(count: number, limit = MAX_WHOLE_BYTES): void {
  if (count > limit) throw new InputError("too-large", `it is over the limit of ${limit >> 20} MB for this format`);
}

/** Exactly these bytes. The range may come straight from a header. */
export async function readRange(source: ByteSource, offset: number, length: number): Promise<Buffer> {
  if (!(offset + length <= source.size)) throw cutShort();
  checkByteCount(length);
  return source.read(offset, length);
}

export function readWhole(source: ByteSource): Promise<Buffer> {
  return readRange(source, 0, source.size);
}

/** Exactly these bytes of a buffer. */
export function slice(bytes: Buffer, offset: number, length: number): Buffer {
  if (!(offset + length <= bytes.length)) throw cutShort();
  return bytes.subarray(offset, offset + length);
}

/** Serves small reads that lie close together from one larger read, as each may be a request to a server. */
export function readingAhead(source: ByteSource, ahead: number): ByteSource {
  let kept: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };
  return {
    size: source.size,
    async read(offset, length) {
      if (length >= ahead) return source.read(offset, length);
      let window = kept;
      if (offset < window.start || Math.min(offset + length, source.size) > window.start + window.bytes.length) {
        window = { start: offset, bytes: await source.read(offset, ahead) };
        kept = window;
      }
      return window.bytes.subarray(offset - window.start, offset - window.start + length);
    },
  };
}

export function hasText(bytes: Buffer, text: string, offset = 0): boolean {
  return bytes.toString("latin1", offset, offset + text.length) === text;
}

/** A NUL-ended name in a fixed field; undefined when it is empty or junk. */
export function nameIn(field: Buffer): string | undefined {
  const name = field.toString("latin1").split("\0", 1)[0].trim();
  return /^[ -~]+$/.test(name) ? name : undefined;
}

/** Numbers of one byte order. Reading past the end throws a RangeError. */
export class Fields {
  private readonly view: DataView;
  readonly bytes: Buffer;
  readonly littleEndian: boolean;

  constructor(bytes: Buffer, littleEndian: boolean) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.bytes = bytes;
    this.littleEndian = littleEndian;
  }

  u16(offset: number): number {
    return this.view.getUint16(offset, this.littleEndian);
  }

  i16(offset: number): number {
    return this.view.getInt16(offset, this.littleEndian);
  }

  u32(offset: number): number {
    return this.view.getUint32(offset, this.littleEndian);
  }

  i32(offset: number): number {
    return this.view.getInt32(offset, this.littleEndian);
  }

  u64(offset: number): number {
    return Number(this.view.getBigUint64(offset, this.littleEndian));
  }

  f32(offset: number): number {
    return this.view.getFloat32(offset, this.littleEndian);
  }
}
