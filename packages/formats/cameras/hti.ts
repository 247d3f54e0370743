import type { Frame } from "../../core/frame.ts";
import { inCelsius } from "../degrees.ts";
import { withCapture } from "../exif.ts";
import type { Jpeg } from "../jpeg-segments.ts";
import { nameIn } from "../reading.ts";
import { readGrid } from "../samples.ts";

const END_OF_JPEG = Buffer.from([0xff, 0xd9]);
const TIME = /^(\d{4})\/(\d\d)\/(\d\d)-(\d\d:\d\d:\d\d)$/;

/** The size that stands both before and after a grid of 16-bit values, if these bytes are laid out so. */
function framedSize(trailer: Buffer): [number, number] | undefined {
  if (trailer.length < 8) return undefined;
  const [width, height] = [trailer.readUInt16LE(0), trailer.readUInt16LE(2)];
  const end = 4 + 2 * width * height;
  return end > 4 && trailer.subarray(end, end + 4).equals(trailer.subarray(0, 4)) ? [width, height] : undefined;
}

/** HTI and Tooltop: after the screen's JPEG and a photo's come tenths of a degree, a preview, and the details. */
export function readHti({ bytes, scanStart }: Jpeg): (() => Frame) | undefined {
  for (let end = bytes.indexOf(END_OF_JPEG, scanStart); end >= 0; end = bytes.indexOf(END_OF_JPEG, end + 2)) {
    const trailer = bytes.subarray(end + 2);
    const [width, height] = framedSize(trailer) ?? [];
    if (!width || !height) continue;
    return () => {
      const grid = readGrid(trailer.subarray(4), width, height, { kind: "i", bytes: 2, littleEndian: true });
      const details = trailer.subarray(12 + 3 * width * height);
      const written = nameIn(details.subarray(40, 60)) ?? "";
      const time = TIME.test(written) ? written.replace(TIME, "$1-$2-$3T$4") : undefined;
      return withCapture(inCelsius(grid, "celsius", 0.1), { camera: nameIn(details.subarray(0, 20)), time });
    };
  }
  return undefined;
}
