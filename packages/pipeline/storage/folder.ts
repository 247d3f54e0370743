import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, PassingFailure } from "../../core/errors.ts";
import { replaceFile } from "./atomic.ts";
import {
  type Entry,
  type ListOptions,
  nameTooLong,
  type ReadOptions,
  requestCounts,
  type Storage,
  StorageError,
} from "./storage.ts";

/** A listing is counted in pages of this many names, as on S3. */
const PAGE = 1000;

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? "";
const isAbsent = (error: unknown): boolean => ["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(codeOf(error));

/** Node's message without the path that it repeats. */
const causeOf = (error: unknown): string => messageOf(error).replace(/^\w+: ([^,]+),.*/s, "$1");

function entryOf(name: string, { size, mtimeMs, ctimeMs }: fs.Stats): Entry {
  // The change time catches a copy that keeps the size and restores the modification time.
  return { name, size, stamp: `${size}-${mtimeMs}-${ctimeMs}` };
}

/** Calls are synchronous inside: for small local files that is several times faster than the thread pool. */
export class FolderStorage implements Storage {
  readonly place: string;

  constructor(folder: string) {
    this.place = resolve(folder);
  }

  async *list({ prefix = "", after = "" }: ListOptions = {}): AsyncIterable<Entry> {
    requestCounts.list++;
    let listed = 0;
    for (const entry of this.walk("", { prefix, after }, [])) {
      if (++listed % PAGE === 0) requestCounts.list++;
      yield entry;
    }
  }

  private *walk(parent: string, wanted: Required<ListOptions>, ancestors: string[]): Iterable<Entry> {
    if (!fs.existsSync(join(this.place, parent))) return;
    const folder = fs.realpathSync(join(this.place, parent));
    if (ancestors.includes(folder)) return;
    const { prefix, after } = wanted;
    for (const name of this.namesIn(parent)) {
      if (name.endsWith("/")) {
        const onTheWay =
          (name > after || after.startsWith(name)) && (name.startsWith(prefix) || prefix.startsWith(name));
        if (onTheWay) yield* this.walk(name, wanted, [...ancestors, folder]);
      } else if (name > after && name.startsWith(prefix)) {
        const entry = this.look(name);
        if (entry) yield entry;
      }
    }
  }

  /** Sorted, with a slash after each folder, which makes the walk's order that of the full names. */
  private namesIn(prefix: string): string[] {
    const folder = join(this.place, prefix);
    const isFolder = (item: fs.Dirent): boolean =>
      item.isDirectory() || (item.isSymbolicLink() && fs.existsSync(`${join(folder, item.name)}/`));
    try {
      const items = fs.readdirSync(folder, { withFileTypes: true });
      return items.map((item) => prefix + item.name + (isFolder(item) ? "/" : "")).sort();
    } catch (error) {
      // Cards and disks keep system folders, such as .Trashes, that nobody may open.
      if (/(^|\/)(\.|lost\+found|System Volume Information)/.test(prefix)) return [];
      throw new StorageError(`cannot list ${folder}: ${causeOf(error)}`);
    }
  }

  async stat(name: string): Promise<Entry | undefined> {
    requestCounts.head++;
    return this.look(name);
  }

  private look(name: string): Entry | undefined {
    try {
      const stats = fs.statSync(join(this.place, name), { throwIfNoEntry: false });
      return stats?.isFile() ? entryOf(name, stats) : undefined;
    } catch (error) {
      if (isAbsent(error) || codeOf(error) === "ELOOP") return undefined;
      throw new StorageError(`cannot look at ${join(this.place, name)}: ${causeOf(error)}`);
    }
  }

  async read(name: string, { range }: ReadOptions = {}): Promise<{ bytes: Buffer; entry: Entry } | undefined> {
    requestCounts.get++;
    const entry = this.look(name);
    if (!entry) return undefined;
    const { offset, length } = range ?? { offset: 0, length: entry.size };
    const bytes = Buffer.allocUnsafe(Math.max(Math.min(length, entry.size - offset), 0));
    let file: number | undefined;
    try {
      file = fs.openSync(join(this.place, name), "r");
      return { bytes: bytes.subarray(0, fs.readSync(file, bytes, 0, bytes.length, offset)), entry };
    } catch (error) {
      if (isAbsent(error)) return undefined;
      throw new PassingFailure("unreadable", `it cannot be read: ${causeOf(error)}`);
    } finally {
      if (file !== undefined) fs.closeSync(file);
    }
  }

  async write(name: string, bytes: Uint8Array | string): Promise<void> {
    this.replace(name, (partial) => fs.writeFileSync(partial, bytes));
  }

  async writeFile(name: string, path: string): Promise<void> {
    this.replace(name, (partial) => fs.copyFileSync(path, partial));
  }

  private replace(name: string, fill: (partial: string) => void): void {
    requestCounts.put++;
    try {
      replaceFile(join(this.place, name), fill);
    } catch (error) {
      if (codeOf(error) === "ENAMETOOLONG") throw nameTooLong();
      throw new StorageError(`cannot write ${join(this.place, name)}: ${causeOf(error)}`);
    }
  }

  async remove(name: string): Promise<void> {
    try {
      fs.unlinkSync(join(this.place, name));
    } catch (error) {
      if (!isAbsent(error)) throw new StorageError(`cannot remove ${join(this.place, name)}: ${causeOf(error)}`);
    }
  }
}
