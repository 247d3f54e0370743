import { randomUUID } from "node:crypto";
import { CreateBucketCommand } from "@aws-sdk/client-s3";
import { openStorage } from "../../packages/pipeline/storage/index.ts";
import { s3Client } from "../../packages/pipeline/storage/s3.ts";

export async function putAll(place, files) {
  const storage = await openStorage(place);
  for (const [name, content] of Object.entries(files)) await storage.write(name, content);
  return place;
}

/** The address of a new bucket that holds these files. */
export async function bucketOf(files = {}, Bucket = randomUUID()) {
  await s3Client.send(new CreateBucketCommand({ Bucket }));
  return putAll(`s3://${Bucket}`, files);
}
