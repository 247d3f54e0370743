import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../core/errors.ts";
import { isS3 } from "../pipeline/storage/index.ts";
import { type Storage, StorageError } from "../pipeline/storage/storage.ts";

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

async function concatenate(parts: Parts, path: string): Promise<void> {
  await pipeline(async function* () {
    for (const part of parts) yield* typeof part === "string" ? [part] : fs.createReadStream(part.path);
  }, fs.createWriteStream(path));
}

async function upload(place: Storage, name: string, path: string, ContentType: string): Promise<void> {
  const { PutObjectCommand } = await import("@aws-sdk/client-s3");
  const { s3Client } = await import("../pipeline/storage/s3.ts");
  const [Bucket, ...key] = `${place.place}${name}`.slice("s3://".length).split("/");
  const content = { Body: fs.createReadStream(path), ContentLength: fs.statSync(path).size, ContentType };
  await s3Client.send(new PutObjectCommand({ Bucket, Key: key.join("/"), ...content }));
}

/** Stores the parts as one file, without holding it in memory as `Storage.write` would. */
export async function storeParts(
  place: Storage,
  name: string,
  type: string,
  parts: Parts,
  scratch: string,
): Promise<void> {
  const remote = isS3(place.place);
  const partial = join(remote ? scratch : place.place, `.${randomUUID()}.partial`);
  try {
    await concatenate(parts, partial);
    if (remote) await upload(place, name, partial, type);
    else fs.renameSync(partial, join(place.place, name));
  } catch (error) {
    throw new StorageError(`cannot write ${name} in ${place.place}: ${messageOf(error)}`);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}
