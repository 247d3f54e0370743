import type { ByteSource } from "../format.ts";
import { damaged, Fields, nameIn, readRange } from "../reading.ts";
import { readSamples } from "../samples.ts";

const MAX_ENTRIES = 4096;
const MAX_VALUE_BYTES = 8 << 20;
const FRACTIONS = [5, 10];

/** The kind and width of the numbers of each field type, by its code. */
const FIELD_TYPES: Record<number, [string, number] | undefined> = {
  1: ["u", 1],
  2: ["u", 1],
  3: ["u", 2],
  4: ["u", 4],
  5: ["u", 4],
  10: ["i", 4],
  13: ["u", 4],
  16: ["u", 8],
  18: ["u", 8],
};

interface Layout {
  source: ByteSource;
  littleEndian: boolean;
  /** The width of offsets and counts: 4, or 8 in BigTIFF. */
  word: number;
}

function wordAt(fields: Fields, offset: number, { word }: Layout): number {
  return word === 8 ? fields.u64(offset) : fields.u32(offset);
}

/**
 * A directory of a TIFF file or an EXIF block. Values are fetched when asked for, with every count checked against
 * the file's size: sharp and exif-reader need the whole file, and geotiff allocates whatever a damaged count says.
 */
export class Directory {
  private readonly entries = new Map<number, Fields>();
  private readonly layout: Layout;
  readonly offset: number;
  /** Where the next page's directory is, or 0. */
  readonly next: number;

  private constructor(layout: Layout, offset: number, table: Buffer, count: number) {
    const size = 4 + 2 * layout.word;
    for (let at = 0; at < count * size; at += size) {
      const entry = new Fields(table.subarray(at, at + size), layout.littleEndian);
      this.entries.set(entry.u16(0), entry);
    }
    this.layout = layout;
    this.offset = offset;
    this.next = wordAt(new Fields(table, layout.littleEndian), count * size, layout);
  }

  static async read(layout: Layout, offset: number): Promise<Directory> {
    const { source, littleEndian, word } = layout;
    const head = new Fields(await readRange(source, offset, word === 8 ? 8 : 2), littleEndian);
    const count = word === 8 ? head.u64(0) : head.u16(0);
    if (count > MAX_ENTRIES) throw damaged("a TIFF directory makes no sense");
    const table = await readRange(source, offset + head.bytes.length, count * (4 + 2 * word) + word);
    return new Directory(layout, offset, table, count);
  }

  get littleEndian(): boolean {
    return this.layout.littleEndian;
  }

  /** Another directory of the same file. */
  at(offset: number): Promise<Directory> {
    return Directory.read(this.layout, offset);
  }

  async child(tag: number): Promise<Directory | undefined> {
    return this.has(tag) ? this.at(await this.number(tag, 0)) : undefined;
  }

  has(tag: number): boolean {
    return this.entries.has(tag);
  }

  /** Empty if the tag is absent. */
  async numbers(tag: number): Promise<number[]> {
    const entry = this.entries.get(tag);
    const type = entry && FIELD_TYPES[entry.u16(2)];
    if (!type) return [];
    const { source, littleEndian, word } = this.layout;
    const [kind, bytes] = type;
    const isFraction = FRACTIONS.includes(entry.u16(2));
    const length = wordAt(entry, 4, this.layout) * bytes * (isFraction ? 2 : 1);
    if (length > MAX_VALUE_BYTES) throw damaged("a TIFF tag is impossibly long");
    const stored =
      length <= word
        ? entry.bytes.subarray(4 + word, 4 + word + length)
        : await readRange(source, wordAt(entry, 4 + word, this.layout), length);
    const values = Array.from(readSamples(stored, { kind, bytes, littleEndian }));
    return isFraction ? values.flatMap((value, i) => (i % 2 === 0 ? value / values[i + 1] : [])) : values;
  }

  async number(tag: number, otherwise: number): Promise<number> {
    return (await this.numbers(tag))[0] ?? otherwise;
  }

  async text(tag: number): Promise<string | undefined> {
    return nameIn(Buffer.from(await this.numbers(tag)));
  }
}

export async function firstDirectory(source: ByteSource): Promise<Directory> {
  const head = await source.read(0, 16);
  const fields = new Fields(head, head.toString("latin1", 0, 2) === "II");
  const layout = { source, littleEndian: fields.littleEndian, word: fields.u16(2) === 43 ? 8 : 4 };
  return Directory.read(layout, wordAt(fields, layout.word, layout));
}
