import type { Pixels } from "../codec.ts";

/** ITU-R BT.601 luma, rounded. Equal channels give their own value. */
export function luma(red: number, green: number, blue: number): number {
  return (19_595 * red + 38_470 * green + 7471 * blue + 32_768) >>> 16;
}

export function brightness({ width, height, channels, data }: Pixels): Float32Array {
  if (channels === 1) return new Float32Array(data);
  const values = new Float32Array(width * height);
  for (let i = 0, at = 0; i < values.length; i++, at += channels) {
    values[i] = channels < 3 ? data[at] : luma(data[at], data[at + 1], data[at + 2]);
  }
  return values;
}

/** How far a colour is from grey. */
export function chroma(red: number, green: number, blue: number): number {
  return Math.max(red, green, blue) - Math.min(red, green, blue);
}

/** Where in the data a few thousand opaque pixels start, spread evenly and in step with no row length. */
export function spreadOffsets({ width, height, channels, data }: Pixels): Uint32Array {
  const count = width * height;
  const wanted = Math.min(count, 4096);
  const offsets = new Uint32Array(wanted);
  for (let i = 0; i < wanted; i++) {
    offsets[i] = channels * Math.floor(((i + ((i * 0.618_034) % 1)) * count) / wanted);
  }
  return channels === 4 ? offsets.filter((at) => data[at + 3] > 0) : offsets;
}

/** Video capture and JPEG leave grey frames with about this much colour. */
const FAINT_CHROMA = 14;

export function isNearlyGrey(pixels: Pixels): boolean {
  const { channels, data } = pixels;
  if (channels < 3) return true;
  const faint = FAINT_CHROMA * (data instanceof Uint16Array ? 257 : 1);
  const offsets = spreadOffsets(pixels);
  const coloured = offsets.filter((at) => chroma(data[at], data[at + 1], data[at + 2]) > faint);
  return coloured.length <= 0.002 * offsets.length;
}
