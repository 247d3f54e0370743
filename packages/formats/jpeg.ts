import { NotThermal } from "../core/errors.ts";
import { checkFrameSize, type Frame } from "../core/frame.ts";
import { readDji } from "./cameras/dji.ts";
import { readHti } from "./cameras/hti.ts";
import { readInfiRayJpeg } from "./cameras/infiray.ts";
import { decodePixels } from "./codec.ts";
import { type Exif, readExif, withCapture } from "./exif.ts";
import { readFlirJpeg } from "./flir/jpeg.ts";
import { bytesSource, type Format, singleFrame } from "./format.ts";
import { APP1, type Jpeg, parseJpeg } from "./jpeg-segments.ts";
import { pictureFrame } from "./picture.ts";
import { hasText, readWhole } from "./reading.ts";
import type { InputSettings } from "./settings.ts";

/** Gives a way to read the measurements that a camera has put in the file, if they are of its kind. */
type CameraReader = (file: Jpeg, settings: InputSettings) => (() => Frame | Promise<Frame>) | undefined;

const CAMERAS: Record<string, CameraReader> = {
  "flir-jpeg": readFlirJpeg,
  "infiray-jpeg": readInfiRayJpeg,
  "dji-jpeg": readDji,
  "hti-jpeg": readHti,
};

const EXIF_PREFIX = "Exif\0\0";

/** More than any thermal camera's picture has. */
const PHOTO_PIXELS = 3_000_000;

async function readPicture(file: Jpeg, exif: Exif, settings: InputSettings): Promise<Frame> {
  const colour = file.components > 1;
  if (settings.palette === "auto" && colour && exif.hasFilmSpeed && file.width * file.height > PHOTO_PIXELS) {
    throw new NotThermal("photo", "it is a photo from a visible-light camera, by its size and its ISO speed");
  }
  checkFrameSize(file.width, file.height);
  return pictureFrame(await decodePixels(file.bytes, { colour, deep: false }), settings);
}

export const jpeg: Format = {
  matches: (head) => hasText(head, "\xff\xd8\xff"),
  async open(source, settings) {
    const file = parseJpeg(await readWhole(source));
    const [block] = file.payloads(APP1, EXIF_PREFIX);
    const exif = block ? await readExif(bytesSource(block.subarray(EXIF_PREFIX.length))) : {};
    for (const [format, reader] of Object.entries(CAMERAS)) {
      const read = reader(file, settings);
      if (read) return singleFrame(format, async () => withCapture(await read(), exif.capture));
    }
    return singleFrame("jpeg", async () => withCapture(await readPicture(file, exif, settings), exif.capture));
  },
};
