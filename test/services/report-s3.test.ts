import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand, HeadObjectCommand } from "@aws-sdk/client-s3";
import { expect, test } from "vitest";
import { FolderStorage } from "../../packages/pipeline/storage/folder.ts";
import { S3Storage, s3Client } from "../../packages/pipeline/storage/s3.ts";
import { heatmask, scratchFolder } from "../support/cli.ts";
import { extractedFrames, PLAIN_FLAGS } from "../support/results.ts";

test("a report in S3 has the same bytes as one in a folder", async () => {
  const { frames, results } = await extractedFrames(scratchFolder());
  await heatmask("report", results);

  await s3Client.send(new CreateBucketCommand({ Bucket: "report" }));
  const [source, out] = [new S3Storage("s3://report/frames"), new S3Storage("s3://report/my results")];
  for await (const { name } of new FolderStorage(frames).list())
    await source.write(name, readFileSync(join(frames, name)));
  await heatmask("extract", source.place, "--out", out.place, ...PLAIN_FLAGS);
  for (const _ of ["first", "again"]) expect((await heatmask("report", "s3://report/my results")).code).toBe(0);

  for (const name of ["index.html", "targets.csv", "coco.json"]) {
    expect((await out.read(name)).bytes.toString()).toBe(readFileSync(join(results, name), "utf8"));
  }
  const head = await s3Client.send(new HeadObjectCommand({ Bucket: "report", Key: "my results/index.html" }));
  expect(head.ContentType).toContain("text/html");
});
