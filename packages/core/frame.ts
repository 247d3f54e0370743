import { InputError } from "./errors.ts";
import type { Image } from "./image/image.ts";

/** What a frame's values are. Only `celsius` is a temperature. */
export type Unit = "celsius" | "counts" | "grey" | "palette" | "unstated";

/** What a file says about how its frame was taken. */
export interface Capture {
  camera?: string;
  /** ISO 8601, with a zone only where the file gives one. */
  time?: string;
  gps?: { lat: number; lon: number; alt?: number };
}

/** One thermal image on the sensor's grid. A missing pixel is NaN. */
export interface Frame extends Image {
  unit: Unit;
  capture?: Capture;
}

export const MAX_PIXELS = 40_000_000;

/** Call with a header's numbers before allocating anything from them. */
export function checkFrameSize(width: number, height: number): void {
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new InputError("corrupt", `its size, ${width}×${height}, is impossible`);
  }
  if (width * height > MAX_PIXELS) {
    throw new InputError("too-large", `at ${width}×${height} it is over the limit of ${MAX_PIXELS / 1e6} megapixels`);
  }
}
