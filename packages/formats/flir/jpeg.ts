import type { Frame } from "../../core/frame.ts";
import { APP1, type Jpeg } from "../jpeg-segments.ts";
import { damaged } from "../reading.ts";
import type { InputSettings } from "../settings.ts";
import { parseBlock, RECORD } from "./block.ts";
import { readFlirFrame } from "./frame.ts";

const PIECE = { number: 6, last: 7, data: 8 };

/** A radiometric JPEG holds one FFF block, cut into numbered APP1 segments. */
export function readFlirJpeg(file: Jpeg, settings: InputSettings): (() => Promise<Frame>) | undefined {
  const pieces = file.payloads(APP1, "FLIR\0").sort((a, b) => a[PIECE.number] - b[PIECE.number]);
  if (pieces.length === 0) return undefined;
  if (pieces.length <= pieces[0][PIECE.last]) throw damaged("pieces of its FLIR data are missing");
  const records = parseBlock(Buffer.concat(pieces.map((piece) => piece.subarray(PIECE.data))));
  return records(RECORD.counts) && (() => readFlirFrame(records, settings));
}
