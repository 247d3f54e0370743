import { checkFrameSize } from "../../core/frame.ts";
import type { Image, Size } from "../../core/image/image.ts";
import { decodePixels } from "../codec.ts";
import { parseJpeg } from "../jpeg-segments.ts";
import { damaged, hasText } from "../reading.ts";
import { readGrid, U16_LE } from "../samples.ts";
import { recordFields } from "./block.ts";
import { decodeJpegLs } from "./jpeg-ls.ts";

const DATA_START = 32;

function checkAgreement(stated: Size, inner: Size, isGrey16: boolean): void {
  if (isGrey16 && inner.width === stated.width && inner.height === stated.height) return;
  throw damaged(`its counts are not the ${stated.width}×${stated.height} grid that it states`);
}

/** The sensor's counts, stored bare, as a PNG or as JPEG-LS. */
export async function readCounts(record: Buffer): Promise<Image> {
  const fields = recordFields(record);
  const [width, height] = [fields.u16(2), fields.u16(4)];
  checkFrameSize(width, height);
  const stored = record.subarray(DATA_START);
  if (hasText(stored, "\x89PNG")) {
    const inner = { width: stored.readUInt32BE(16), height: stored.readUInt32BE(20) };
    checkAgreement({ width, height }, inner, stored[24] === 16 && stored[25] === 0);
    const { data } = await decodePixels(stored, { colour: false, deep: true });
    // A little-endian camera writes its samples into the PNG unswapped, against the standard.
    const decoded = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
    return readGrid(decoded, width, height, { ...U16_LE, littleEndian: !fields.littleEndian });
  }
  if (hasText(stored, "\xff\xd8\xff")) {
    const inner = parseJpeg(stored);
    checkAgreement({ width, height }, inner, inner.components === 1);
    return readGrid(await decodeJpegLs(stored), width, height, U16_LE);
  }
  return readGrid(stored, width, height, { ...U16_LE, littleEndian: fields.littleEndian });
}
