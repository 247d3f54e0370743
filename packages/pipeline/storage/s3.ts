import { createReadStream, statSync } from "node:fs";
import { extname } from "node:path";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  type GetObjectCommandInput,
  type GetObjectCommandOutput,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  type PutObjectCommandInput,
  S3Client,
} from "@aws-sdk/client-s3";
import { messageOf, PassingFailure } from "../../core/errors.ts";
import {
  type Entry,
  type ListOptions,
  nameTooLong,
  type ReadOptions,
  requestCounts,
  type Storage,
  StorageError,
} from "./storage.ts";

const CONTENT_TYPES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".json": "application/json",
  ".csv": "text/csv; charset=utf-8",
  ".html": "text/html; charset=utf-8",
};

const ATTEMPTS = 6;
const MAX_KEY_BYTES = 1024;

const CHARGED: Record<string, keyof typeof requestCounts | undefined> = {
  GetObjectCommand: "get",
  HeadObjectCommand: "head",
  PutObjectCommand: "put",
  ListObjectsV2Command: "list",
};

// The SDK is pinned to a release that supports Node 20, so its warning about later ones is only noise.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";

/** One client for the process, so that connections are reused. */
export const s3Client = new S3Client({
  forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL ?? process.env.AWS_ENDPOINT_URL_S3),
  maxAttempts: ATTEMPTS,
  requestHandler: { connectionTimeout: 5000, socketTimeout: 30_000 },
});

// The deserialize step lies inside the SDK's retries, so it sees every attempt.
s3Client.middlewareStack.add(
  (next, { commandName = "" }) =>
    (call) => {
      const kind = CHARGED[commandName];
      if (kind) requestCounts[kind]++;
      return next(call);
    },
  { step: "deserialize" },
);

const nameOf = (error: unknown): string => (error as Error).name;
const isAbsent = (error: unknown): boolean => ["NoSuchKey", "NotFound", "NoSuchVersion"].includes(nameOf(error));

function entryOf(name: string, size: number | undefined, found: { ETag?: string; VersionId?: string }): Entry {
  return { name, size: size ?? 0, stamp: found.ETag?.replaceAll('"', "") ?? "", version: found.VersionId };
}

/** The SDK repeats a request that fails, but not one whose body breaks off. */
async function download(request: GetObjectCommandInput): Promise<{ object: GetObjectCommandOutput; body: Uint8Array }> {
  for (let attempt = 1; ; attempt++) {
    const object = await s3Client.send(new GetObjectCommand(request));
    try {
      return { object, body: (await object.Body?.transformToByteArray()) ?? new Uint8Array() };
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
    }
  }
}

export class S3Storage implements Storage {
  readonly place: string;
  private readonly bucket: string;
  private readonly prefix: string;

  constructor(place: string) {
    this.place = place.endsWith("/") ? place : `${place}/`;
    const [bucket, ...folders] = this.place.slice("s3://".length).split("/");
    this.bucket = bucket;
    this.prefix = folders.join("/");
  }

  private object(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.bucket, Key: this.prefix + name };
  }

  private isTooLong(name: string): boolean {
    return Buffer.byteLength(this.prefix + name) > MAX_KEY_BYTES;
  }

  private failure(action: string, name: string, error: unknown): StorageError {
    return new StorageError(`cannot ${action} ${this.place}${name}: ${messageOf(error) || nameOf(error)}`, {
      cause: error,
    });
  }

  async *list({ prefix = "", after }: ListOptions = {}): AsyncIterable<Entry> {
    const StartAfter = after ? this.prefix + after : undefined;
    const request = { Bucket: this.bucket, Prefix: this.prefix + prefix, StartAfter };
    let token: string | undefined;
    do {
      const page = await s3Client
        .send(new ListObjectsV2Command({ ...request, ContinuationToken: token }))
        .catch((error: unknown) => {
          throw this.failure("list", "", error);
        });
      for (const object of page.Contents ?? []) {
        if (object.Key && !object.Key.endsWith("/"))
          yield entryOf(object.Key.slice(this.prefix.length), object.Size, object);
      }
      token = page.NextContinuationToken;
    } while (token);
  }

  async stat(name: string): Promise<Entry | undefined> {
    if (this.isTooLong(name)) return undefined;
    try {
      const head = await s3Client.send(new HeadObjectCommand(this.object(name)));
      return entryOf(name, head.ContentLength, head);
    } catch (error) {
      if (isAbsent(error)) return undefined;
      throw this.failure("look at", name, error);
    }
  }

  async read(name: string, { range, version }: ReadOptions = {}): Promise<{ bytes: Buffer; entry: Entry } | undefined> {
    if (this.isTooLong(name)) return undefined;
    const Range = range && `bytes=${range.offset}-${range.offset + range.length - 1}`;
    try {
      const { object, body } = await download({ ...this.object(name), Range, VersionId: version });
      const size = Number(object.ContentRange?.split("/")[1] ?? body.length);
      return { bytes: Buffer.from(body.buffer, body.byteOffset, body.length), entry: entryOf(name, size, object) };
    } catch (error) {
      if (isAbsent(error)) return undefined;
      if (nameOf(error) === "InvalidRange")
        return this.stat(name).then((entry) => entry && { bytes: Buffer.alloc(0), entry });
      if (nameOf(error) === "InvalidObjectState") {
        throw new PassingFailure("archived", "it is in Glacier storage and must be restored first");
      }
      if (nameOf(error) === "AccessDenied" || nameOf(error).startsWith("KMS."))
        throw new PassingFailure("unreadable", `it cannot be read: ${messageOf(error)}`);
      throw this.failure("read", name, error);
    }
  }

  write(name: string, bytes: Uint8Array | string): Promise<void> {
    return this.put(name, { Body: bytes });
  }

  writeFile(name: string, path: string): Promise<void> {
    return this.put(name, { Body: createReadStream(path), ContentLength: statSync(path).size });
  }

  private async put(name: string, content: Partial<PutObjectCommandInput>): Promise<void> {
    if (this.isTooLong(name)) throw nameTooLong();
    const put = new PutObjectCommand({ ...content, ...this.object(name), ContentType: CONTENT_TYPES[extname(name)] });
    await s3Client.send(put).catch((error: unknown) => {
      throw this.failure("write", name, error);
    });
  }

  async remove(name: string): Promise<void> {
    if (this.isTooLong(name)) return;
    await s3Client.send(new DeleteObjectCommand(this.object(name))).catch((error: unknown) => {
      throw this.failure("remove", name, error);
    });
  }
}
