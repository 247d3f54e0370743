import { checkFrameSize, type Unit } from "../core/frame.ts";
import type { Image } from "../core/image/image.ts";
import { slice, unsupported } from "./reading.ts";

/** How numbers are stored. The kinds are NumPy's: unsigned, signed and floating. */
export interface SampleType {
  kind: string;
  bytes: number;
  littleEndian: boolean;
}

export const U16_LE: SampleType = { kind: "u", bytes: 2, littleEndian: true };

function halfToNumber(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return Number.NaN;
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const VIEWS: Record<string, ((buffer: ArrayBuffer) => ArrayLike<number>) | undefined> = {
  u1: (buffer) => new Uint8Array(buffer),
  i1: (buffer) => new Int8Array(buffer),
  u2: (buffer) => new Uint16Array(buffer),
  i2: (buffer) => new Int16Array(buffer),
  u4: (buffer) => new Uint32Array(buffer),
  i4: (buffer) => new Int32Array(buffer),
  u8: (buffer) => Float64Array.from(new BigUint64Array(buffer), Number),
  i8: (buffer) => Float64Array.from(new BigInt64Array(buffer), Number),
  f2: (buffer) => Float32Array.from(new Uint16Array(buffer), halfToNumber),
  f4: (buffer) => new Float32Array(buffer),
  f8: (buffer) => new Float64Array(buffer),
};

/** A copy that a typed array of any width can view, in this machine's byte order. */
export function nativeCopy(stored: Uint8Array, { bytes, littleEndian }: SampleType): ArrayBuffer {
  const { buffer } = new Uint8Array(stored);
  if (!littleEndian && bytes === 2) Buffer.from(buffer).swap16();
  if (!littleEndian && bytes === 4) Buffer.from(buffer).swap32();
  if (!littleEndian && bytes === 8) Buffer.from(buffer).swap64();
  return buffer;
}

export function readSamples(stored: Uint8Array, type: SampleType): ArrayLike<number> {
  const view = VIEWS[type.kind + type.bytes];
  if (!view) throw unsupported(`an array of ${8 * type.bytes}-bit samples of kind "${type.kind}"`);
  return view(nativeCopy(stored, type));
}

/** The nth group of up to 16 bits in a run of bytes, from the high end of each. */
export function packedSample(bytes: Uint8Array, start: number, nth: number, bits: number): number {
  const at = start + ((nth * bits) >> 3);
  const three = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  return (three >> (24 - bits - ((nth * bits) & 7))) & ((1 << bits) - 1);
}

/** The grid of samples at the start of the bytes. Its size may come straight from a header. */
export function readGrid(stored: Buffer, width: number, height: number, type: SampleType): Image {
  checkFrameSize(width, height);
  return { width, height, values: new Float32Array(readSamples(slice(stored, 0, width * height * type.bytes), type)) };
}

/** What bare numbers are called, as they state no unit. */
export function unitOf({ kind, bytes }: SampleType): Unit {
  if (kind === "f") return "unstated";
  return kind === "u" && bytes === 1 ? "grey" : "counts";
}

/** In place. */
export function rescale(values: Float32Array, scale: number, offset: number): Float32Array {
  for (let i = 0; i < values.length; i++) values[i] = values[i] * scale + offset;
  return values;
}
