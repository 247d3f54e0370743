import { UsageError } from "../../core/errors.ts";
import { FolderStorage } from "./folder.ts";
import type { Storage } from "./storage.ts";

export function isS3(place: string): boolean {
  return place.startsWith("s3://");
}

/** The AWS SDK is loaded only for an s3:// place. */
export async function openStorage(place: string): Promise<Storage> {
  // Most likely an unset shell variable, and not a wish for the current folder.
  if (place === "") throw new UsageError("a place cannot be empty; give a folder or s3://bucket/prefix");
  return isS3(place) ? new (await import("./s3.ts")).S3Storage(place) : new FolderStorage(place);
}
