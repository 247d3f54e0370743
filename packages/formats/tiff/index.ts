import { exifOf, withCapture } from "../exif.ts";
import type { Format } from "../format.ts";
import { checkFrameCount, hasText, readingAhead, unlessDamaged } from "../reading.ts";
import { type Directory, firstDirectory } from "./directory.ts";

const SUBFILE_TYPE = 254;
const THUMBNAIL_OR_MASK = 0b101;

interface Page {
  offset: number;
  /** Its place among all the directories. */
  index: number;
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

export const tiff: Format = {
  matches: (head) => ["II*\0", "MM\0*", "II+\0", "MM\0+"].some((magic) => hasText(head, magic)),
  async open(source, settings) {
    const first = await firstDirectory(readingAhead(source, 16_384));
    const pages = await findPages(first);
    const { readPage } = await import("./page.ts");
    return {
      format: "tiff",
      frameCount: pages.length,
      async read(frame) {
        const page = await first.at(pages[frame].offset);
        return withCapture(await readPage(source, page, pages[frame].index, settings), (await exifOf(page)).capture);
      },
    };
  },
};
