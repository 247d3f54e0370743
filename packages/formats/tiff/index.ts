import { exifOf, withCapture } from "../exif.ts";
import type { ByteSource, Format } from "../format.ts";
import { checkFrameCount, hasText, readingAhead, unlessDamaged } from "../reading.ts";
import { type Directory, firstDirectory } from "./directory.ts";

const [SUBFILE_TYPE, COMPRESSION, DESCRIPTION, STRIP_LENGTHS] = [254, 259, 270, 279];
const THUMBNAIL_OR_MASK = 0b101;

interface Page {
  offset: number;
  /** Its place among all the directories. */
  index: number;
  /** How far its pixels lie past those that its directory points to. */
  shift?: number;
}

/** The pages that are frames. One that cannot be reached is listed too, so that it fails alone when it is read. */
async function findPages(first: Directory): Promise<Page[]> {
  const pages: Page[] = [];
  const seen = new Set<number>();
  for (let offset = first.offset; offset !== 0 && !seen.has(offset); ) {
    const page = { offset, index: seen.size };
    checkFrameCount(seen.add(offset).size);
    const directory = await unlessDamaged(() => first.at(offset));
    if (!directory || ((await directory.number(SUBFILE_TYPE, 0)) & THUMBNAIL_OR_MASK) === 0) pages.push(page);
    offset = directory?.next ?? 0;
  }
  return pages.length > 0 ? pages : [{ offset: first.offset, index: 0 }];
}

/** ImageJ gives a stack of over 4 GB one directory, and lays the frames end to end. */
async function imageJPages(first: Directory, fileSize: number): Promise<Page[] | undefined> {
  const description = Buffer.from(await first.numbers(DESCRIPTION)).toString("latin1");
  const length = Number(/^ImageJ=.*\nimages=(\d+)/.exec(description)?.[1]);
  if (first.next !== 0 || !(length > 1) || (await first.number(COMPRESSION, 1)) !== 1) return undefined;
  const bytes = (await first.numbers(STRIP_LENGTHS)).reduce((sum, each) => sum + each, 0);
  // Editors that save one frame of a stack keep its description.
  if (bytes === 0 || fileSize < length * bytes) return undefined;
  checkFrameCount(length);
  return Array.from({ length }, (_, frame) => ({ offset: first.offset, index: 0, shift: frame * bytes }));
}

function shifted(source: ByteSource, shift = 0): ByteSource {
  return { size: source.size - shift, read: (offset, length) => source.read(offset + shift, length) };
}

export const tiff: Format = {
  matches: (head) => ["II*\0", "MM\0*", "II+\0", "MM\0+"].some((magic) => hasText(head, magic)),
  async open(source, settings) {
    const first = await firstDirectory(readingAhead(source, 16_384));
    const pages = (await unlessDamaged(() => imageJPages(first, source.size))) ?? (await findPages(first));
    const { readPage } = await import("./page.ts");
    return {
      format: "tiff",
      frameCount: pages.length,
      async read(frame) {
        const { offset, index, shift } = pages[frame];
        const page = await first.at(offset);
        return withCapture(await readPage(shifted(source, shift), page, index, settings), (await exifOf(page)).capture);
      },
    };
  },
};
