import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";

/** A partial file names its writer, so that what a killed process left can be told from another's work in hand. */
const OWN_PREFIX = `.heatmask-${encodeURIComponent(hostname())}-`;
const swept = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

function sweep(folder: string): void {
  const listing = fs.opendirSync(folder, { bufferSize: 1024 });
  for (let item = listing.readSync(); item; item = listing.readSync()) {
    const pid =
      item.name.startsWith(OWN_PREFIX) && /^(\d+)-[\w-]+\.partial$/.exec(item.name.slice(OWN_PREFIX.length))?.[1];
    if (pid && !isRunning(Number(pid))) fs.rmSync(join(folder, item.name), { force: true });
  }
  listing.closeSync();
  swept.add(folder);
}

/** Node's own recursive mkdir never returns from a place such as /proc, where a parent exists but takes no child. */
function makeFolder(folder: string): void {
  if (fs.existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    fs.mkdirSync(folder);
  } catch (error) {
    if (!fs.existsSync(folder)) throw error;
  }
}

/** Has a hidden file filled, and renames it into place. */
export function replaceFile(path: string, fill: (partial: string) => void): void {
  const folder = dirname(path);
  makeFolder(folder);
  if (!swept.has(folder)) sweep(folder);
  const partial = join(folder, `${OWN_PREFIX}${process.pid}-${randomUUID()}.partial`);
  try {
    fill(partial);
    fs.renameSync(partial, path);
  } catch (error) {
    if (fs.existsSync(partial)) fs.unlinkSync(partial);
    throw error;
  }
}
