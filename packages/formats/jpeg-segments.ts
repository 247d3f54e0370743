import { cutShort, damaged, hasText, slice } from "./reading.ts";

export const [APP1, APP2, APP3, APP4] = [0xe1, 0xe2, 0xe3, 0xe4];
const START_OF_SCAN = 0xda;
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2, 0xc3, 0xc9, 0xca, 0xcb, 0xf7];

/** A JPEG taken apart, up to its compressed pixels. */
export interface Jpeg {
  bytes: Buffer;
  width: number;
  height: number;
  components: number;
  scanStart: number;
  /** The payloads of the segments with this marker, in order. */
  payloads(marker: number, prefix?: string): Buffer[];
}

/** Walks from segment to segment. Searching for markers would not do, as payloads hold whole JPEGs. */
export function parseJpeg(bytes: Buffer): Jpeg {
  const segments: { marker: number; payload: Buffer }[] = [];
  let at = 2;
  while (segments.at(-1)?.marker !== START_OF_SCAN) {
    // Some writers leave stray or fill bytes between segments.
    while (at < bytes.length && (bytes[at] !== 0xff || bytes[at + 1] === 0xff || bytes[at + 1] === 0)) at++;
    if (at + 4 > bytes.length) throw cutShort();
    const length = bytes.readUInt16BE(at + 2);
    if (length < 2 || segments.length > 65_535) throw damaged("its JPEG segments make no sense");
    segments.push({ marker: bytes[at + 1], payload: slice(bytes, at + 4, length - 2) });
    at += 2 + length;
  }
  const frame = segments.find(({ marker }) => FRAME_MARKERS.includes(marker))?.payload;
  if (!frame) throw damaged("its JPEG header gives no size");
  return {
    bytes,
    width: frame.readUInt16BE(3),
    height: frame.readUInt16BE(1),
    components: frame[5],
    scanStart: at,
    payloads: (marker, prefix = "") =>
      segments.filter((each) => each.marker === marker && hasText(each.payload, prefix)).map((each) => each.payload),
  };
}
