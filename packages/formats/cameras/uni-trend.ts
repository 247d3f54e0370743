import type { Frame } from "../../core/frame.ts";
import type { Size } from "../../core/image/image.ts";

/** A 256-colour palette, a unit, and the hottest and coldest temperature. */
const LEAST_TRAILER = 517;
const MOST_TRAILER = 1024;

/** A UNI-T screenshot is followed by its palette positions, with no text on them. They are not linear in degrees. */
export function readUniTrend(bytes: Buffer, { width, height }: Size): (() => Frame) | undefined {
  const start = bytes.readUInt32LE(2);
  const end = start + width * height;
  const trailer = bytes.length - end;
  if (start < 3 * width * height || trailer < LEAST_TRAILER || trailer > MOST_TRAILER) return undefined;
  return () => ({ width, height, unit: "palette", values: new Float32Array(bytes.subarray(start, end)) });
}
