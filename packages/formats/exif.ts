// exif-reader spends 1.5 s and 600 MB on 60 kB of damaged counts, so tags come from the bounded TIFF directory.
import type { Capture, Frame } from "../core/frame.ts";
import type { ByteSource } from "./format.ts";
import { unlessDamaged } from "./reading.ts";
import { type Directory, firstDirectory } from "./tiff/directory.ts";

const TAG = { make: 0x10f, model: 0x110, photo: 0x8769, gps: 0x8825, iso: 0x8827, taken: 0x9003, zone: 0x9011 };
const GPS = { north: 1, latitude: 2, east: 3, longitude: 4, belowSea: 5, altitude: 6 };

export interface Exif {
  capture?: Capture;
  /** Visible-light cameras state an ISO speed. */
  hasFilmSpeed?: boolean;
}

/** Signs come from the letters, as only some cameras sign the numbers. Zero and zero is a receiver with no fix. */
export function position(north: string, lat: number, east: string, lon: number, alt?: number): Capture["gps"] {
  const valid = /^[NS][EW]$/.test(north + east) && Math.abs(lat) <= 90 && Math.abs(lon) <= 180;
  if (!valid || (lat === 0 && lon === 0)) return undefined;
  const degrees = (value: number, sign: number): number => sign * Number(Math.abs(value).toFixed(8));
  return {
    lat: degrees(lat, north === "S" ? -1 : 1),
    lon: degrees(lon, east === "W" ? -1 : 1),
    ...(alt !== undefined && Number.isFinite(alt) && { alt: Number(alt.toFixed(3)) }),
  };
}

/** The frame with the facts that are known, over those that it has. */
export function withCapture(frame: Frame, capture: Capture = {}): Frame {
  const known = Object.entries(capture).filter(([, value]) => value !== undefined);
  return known.length > 0 ? { ...frame, capture: { ...frame.capture, ...Object.fromEntries(known) } } : frame;
}

async function readCamera(main: Directory): Promise<string | undefined> {
  const [make = "", model = ""] = [await main.text(TAG.make), await main.text(TAG.model)];
  const [brand] = make.toLowerCase().split(" ");
  return (model.toLowerCase().startsWith(brand) ? model : `${make} ${model}`.trim()) || undefined;
}

async function readTime(photo: Directory): Promise<string | undefined> {
  const time = (await photo.text(TAG.taken))?.replace(/^(\d{4}):(\d\d):(\d\d) (\d\d:\d\d:\d\d).*/, "$1-$2-$3T$4");
  if (!time?.includes("T") || Number.isNaN(Date.parse(time))) return undefined;
  return time + (/^[+-]\d\d:\d\d$/.exec((await photo.text(TAG.zone)) ?? "")?.[0] ?? "");
}

async function readPosition(gps: Directory): Promise<Capture["gps"]> {
  const angle = async (tag: number): Promise<number> => {
    const [degrees, minutes, seconds] = await gps.numbers(tag);
    return degrees + (minutes || 0) / 60 + (seconds || 0) / 3600;
  };
  const [north = "", east = ""] = [await gps.text(GPS.north), await gps.text(GPS.east)];
  const altitude = (await gps.number(GPS.altitude, Number.NaN)) * ((await gps.number(GPS.belowSea, 0)) === 1 ? -1 : 1);
  return position(north, await angle(GPS.latitude), east, await angle(GPS.longitude), altitude);
}

/** Damaged metadata costs only itself. */
export async function exifOf(main: Directory): Promise<Exif> {
  const photo = await unlessDamaged(() => main.child(TAG.photo));
  const gps = await unlessDamaged(() => main.child(TAG.gps));
  const capture = {
    camera: await unlessDamaged(() => readCamera(main)),
    time: await unlessDamaged(() => readTime(photo ?? main)),
    gps: gps && (await unlessDamaged(() => readPosition(gps))),
  };
  return { capture, hasFilmSpeed: photo?.has(TAG.iso) };
}

/** An EXIF block is laid out as a TIFF file. */
export async function readExif(block: ByteSource): Promise<Exif> {
  return (await unlessDamaged(async () => exifOf(await firstDirectory(block)))) ?? {};
}
