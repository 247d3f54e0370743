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
