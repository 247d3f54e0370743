import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand } from "@aws-sdk/client-s3";
import { expect, test } from "vitest";
import { FolderStorage } from "../../packages/pipeline/storage/folder.ts";
import { S3Storage, s3Client } from "../../packages/pipeline/storage/s3.ts";
import { heatmask, scratchFolder } from "../support/cli.ts";
import { PLAIN_FLAGS } from "../support/results.ts";
import { flower, silhouette, writeGallery, writeMask } from "../support/shapes.ts";

test("edges, classify and labelled results work with everything in S3", async () => {
  const root = scratchFolder();
  await writeGallery(join(root, "gallery"));
  await writeMask(join(root, "frames/a.png"), silhouette([flower(5, { turn: 0.4 })]));
  await s3Client.send(new CreateBucketCommand({ Bucket: "shapes" }));
  const bucket = new S3Storage("s3://shapes");
  for await (const { name } of new FolderStorage(root).list()) await bucket.write(name, readFileSync(join(root, name)));
  const [frames, gallery, out] = ["frames", "gallery", "out"].map((name) => `s3://shapes/${name}`);

  const named = await heatmask("classify", frames, "--gallery", gallery, "--json");
  expect(JSON.parse(named.stdout)).toMatchObject([{ path: `${frames}/a.png`, label: "star" }]);

  await heatmask("edges", frames, "--out", out);
  await heatmask("edges", join(root, "frames"), "--out", root);
  expect((await bucket.read("out/a.png.edges.png")).bytes).toEqual(readFileSync(join(root, "a.png.edges.png")));

  const extract = () => heatmask("extract", frames, "--out", out, ...PLAIN_FLAGS, "--set", `gallery=${gallery}`);
  await extract();
  expect(JSON.parse((await bucket.read("out/a.png.json")).bytes.toString()).targets[0].label).toBe("star");
  expect((await extract()).stderr).toContain("1 unchanged");
  await bucket.remove("gallery/star/0.png");
  expect((await extract()).stderr).not.toContain("unchanged");
});
