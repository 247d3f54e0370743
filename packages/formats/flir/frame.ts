import type { Capture, Frame } from "../../core/frame.ts";
import { position, withCapture } from "../exif.ts";
import { damaged, type Fields, nameIn } from "../reading.ts";
import type { InputSettings } from "../settings.ts";
import { RECORD, type Records, recordFields } from "./block.ts";
import { readCounts } from "./counts.ts";
import { countsToCelsius } from "./radiometry.ts";

const TIME = { seconds: 0x384, minutesWest: 0x38c, end: 0x38e };

function readTime(calibration: Fields): string | undefined {
  if (calibration.bytes.length < TIME.end) return undefined;
  const seconds = calibration.u32(TIME.seconds);
  const east = -calibration.i16(TIME.minutesWest);
  if (seconds === 0 || Math.abs(east) > 14 * 60) return undefined;
  const local = new Date(1000 * (seconds + 60 * east)).toISOString().slice(0, 19);
  const zone = new Date(60_000 * Math.abs(east)).toISOString().slice(11, 16);
  return `${local}${east < 0 ? "-" : "+"}${zone}`;
}

function readPosition(record: Buffer | undefined): Capture["gps"] {
  if (!record || record.length < 0x24 || record.readUInt32LE(0) === 0) return undefined;
  const [north, east] = [String.fromCharCode(record[8]), String.fromCharCode(record[10])];
  return position(north, record.readDoubleLE(0x10), east, record.readDoubleLE(0x18), record.readFloatLE(0x20));
}

/** The frame of one FFF block: in °C, or in counts if the camera wrote no calibration. */
export async function readFlirFrame(records: Records, settings: InputSettings): Promise<Frame> {
  const [counts, stored] = [records(RECORD.counts), records(RECORD.calibration)];
  if (!counts) throw damaged("its FLIR data holds no counts");
  const image = await readCounts(counts);
  const gps = readPosition(records(RECORD.gps));
  if (!stored) return withCapture({ ...image, unit: "counts" }, { gps });
  const calibration = recordFields(stored);
  countsToCelsius(image.values, calibration, settings);
  const camera = nameIn(stored.subarray(0xd4, 0xf4));
  return withCapture({ ...image, unit: "celsius" }, { camera, time: readTime(calibration), gps });
}
