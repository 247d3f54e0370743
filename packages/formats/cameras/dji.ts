import type { Frame } from "../../core/frame.ts";
import { APP3, APP4, type Jpeg } from "../jpeg-segments.ts";
import { readGrid, U16_LE } from "../samples.ts";

const SENSORS = [
  { width: 640, height: 512 },
  { width: 1280, height: 1024 },
];

/** DJI's counts, which only its own closed library turns into degrees. The picture may be larger than the sensor. */
export function readDji(file: Jpeg): (() => Frame) | undefined {
  // The XT S has a table in APP3 and its counts in APP4.
  for (const marker of [APP3, APP4]) {
    const pieces = file.payloads(marker);
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    const size = [...SENSORS, file].find(({ width, height }) => length > 0 && 2 * width * height === length);
    if (size) return () => ({ ...readGrid(Buffer.concat(pieces), size.width, size.height, U16_LE), unit: "counts" });
  }
  return undefined;
}
