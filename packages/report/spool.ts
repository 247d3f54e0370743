import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Storage } from "../pipeline/storage/storage.ts";

/** Text that gathers in a file, so that its length costs no memory. */
export class Spool {
  readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, randomUUID());
    fs.writeFileSync(this.path, "");
  }

  append(text: string): void {
    if (text) fs.appendFileSync(this.path, text);
  }
}

export type Parts = (string | Spool)[];

/** Stores the parts as one file, put together in the scratch folder. */
export async function storeParts(place: Storage, name: string, parts: Parts, scratch: string): Promise<void> {
  const { path } = new Spool(scratch);
  await pipeline(async function* () {
    for (const part of parts) yield* typeof part === "string" ? [part] : fs.createReadStream(part.path);
  }, fs.createWriteStream(path));
  await place.writeFile(name, path);
}
