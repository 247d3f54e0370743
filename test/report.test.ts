import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import sharp from "sharp";
import { expect, test } from "vitest";
import { heatmask, readJson, scratchFolder } from "./support/cli.ts";
import { imageOf, png16 } from "./support/frames.ts";
import { decodeRle } from "./support/masks.ts";
import { editResult, extractedFrames, FORMULA_NAME, MARKUP_NAME, PLAIN_FLAGS } from "./support/results.ts";

const tableIn = (results) => parse(readFileSync(join(results, "targets.csv")), { columns: true });

function embedded(results, kind) {
  const page = readFileSync(join(results, "index.html"), "utf8");
  return [...page.matchAll(new RegExp(`class="${kind}">(.*?)</script>`, "g"))].map(([, json]) => JSON.parse(json));
}
const pictureOrigins = (results) => embedded(results, "picture").flatMap(({ thumbnail }) => thumbnail?.from ?? []);

test("the COCO masks decode to the PNG masks, and the CSV has a row for each target", async () => {
  const { results } = await extractedFrames(scratchFolder(), "--set", "targets.pixelSize=0.01");
  editResult(results, FORMULA_NAME, (result) => {
    Object.assign(result.source, { time: "2026-05-01T10:00:00", gps: { lat: -33.5, lon: 151.25 } });
    result.targets[0].label = "@hand";
  });
  expect(await heatmask("report", results)).toMatchObject({ code: 0, stdout: "" });

  const { images, annotations, categories } = readJson(results, "coco.json");
  expect(images.map((image) => image.file_name)).toEqual([MARKUP_NAME, FORMULA_NAME, "site/flat.png", "site/ring.png"]);
  expect(annotations.map((each) => [each.id, each.image_id, each.holes.length])).toEqual([
    [1, 1, 0],
    [2, 2, 0],
    [3, 4, 1],
    [4, 4, 0],
    [5, 4, 0],
  ]);
  for (const { id, mask_file } of images) {
    const union = Buffer.alloc(80 * 60);
    for (const { segmentation, area } of annotations.filter((each) => each.image_id === id)) {
      const { values } = decodeRle(segmentation);
      expect(values.filter(Boolean)).toHaveLength(area);
      values.forEach((value, at) => (union[at] += 255 * value));
    }
    expect(union.equals(await sharp(join(results, mask_file)).toColourspace("b-w").raw().toBuffer())).toBe(true);
  }
  expect(annotations[1]).toMatchObject({ bbox: [0, 0, 10, 10], polygons: [[0, 0, 10, 0, 10, 10, 0, 10]] });
  expect(categories.find(({ id }) => id === annotations[1].category_id).name).toBe("@hand");

  const rows = tableIn(results);
  expect(rows.map((row) => row.file)).toEqual([MARKUP_NAME, `'${FORMULA_NAME}`, ...Array(3).fill("site/ring.png")]);
  expect(rows[1]).toMatchObject({ label: "'@hand", time: "2026-05-01T10:00:00", lat: "-33.5", lon: "151.25" });
  expect(rows[1]).toMatchObject({
    area: "100",
    real_area_m2: "0.01",
    centroid_x: "4.5",
    unit: "counts",
    delta: "1000",
  });

  const outputs = () =>
    ["index.html", "targets.csv", "coco.json"].map((name) => readFileSync(join(results, name), "utf8"));
  const first = outputs();
  await heatmask("report", results);
  expect(outputs()).toEqual(first);
});

test("pictures come from the unchanged source, wherever it now is, or else from the overlay or the mask", async () => {
  const folder = scratchFolder();
  const { frames, results } = await extractedFrames(folder, "--overlay");
  const moved = join(folder, "moved");
  renameSync(frames, moved);
  cpSync(join(moved, "site/flat.png"), join(moved, "site/ring.png"));
  rmSync(join(moved, FORMULA_NAME));
  rmSync(join(results, `${FORMULA_NAME}.overlay.jpg`));
  const { stderr } = await heatmask("report", results, "--source", moved);
  expect(pictureOrigins(results)).toEqual(["source", "mask", "source", "overlay"]);
  expect(stderr).toContain("source of 2 frames is gone");
});

test("the colour bar is in the unit that the frames were extracted in", async () => {
  const { results } = await extractedFrames(
    scratchFolder(),
    "--set",
    "input.scale=0.01",
    "--set",
    "input.unit=celsius",
  );
  await heatmask("report", results);
  expect(embedded(results, "frame")[0].grid.unit).toBe("celsius");
  expect(embedded(results, "picture")[0].thumbnail.range).toEqual([20, 30]);
});

test("results in folders below the place are reported, damaged ones as failures, and other JSON is passed over", async () => {
  const folder = scratchFolder();
  const { results } = await extractedFrames(folder);
  writeFileSync(join(results, "site/flat.png.json"), '{"schema":1,');
  writeFileSync(join(results, "notes.json"), "[1]");
  editResult(results, MARKUP_NAME, (result) => delete result.targets);
  await heatmask("report", folder);
  expect(embedded(folder, "frame").map(({ file, status }) => `${file} ${status}`)).toEqual([
    `results/${MARKUP_NAME} failed`,
    `results/${FORMULA_NAME} ok`,
    "results/broken.png failed",
    "results/site/flat.png failed",
    "results/site/ring.png ok",
  ]);
  expect(pictureOrigins(folder)).toEqual(["source", "source"]);
});

test("a recording is reported frame by frame, each with its own picture", async () => {
  const folder = scratchFolder();
  const pages = imageOf(40, 60, (x, y) => (y < 30 ? 10 : 50) + (x < (y < 30 ? 5 : 8) && y % 30 < 5 ? 100 : 0));
  const raw = { width: 40, height: 60, channels: 1, pageHeight: 30 };
  await sharp(Uint8Array.from(pages.values), { raw })
    .toColourspace("b-w")
    .tiff({ compression: "none" })
    .toFile(join(folder, "run.tif"));
  await heatmask("extract", join(folder, "run.tif"), "--out", folder, ...PLAIN_FLAGS);
  await heatmask("report", folder);
  expect(tableIn(folder).map(({ file, frame, area }) => `${file} ${frame} ${area}`)).toEqual([
    "run.tif 1 25",
    "run.tif 2 40",
  ]);
  expect(embedded(folder, "picture").map(({ thumbnail }) => thumbnail.range)).toEqual([
    [10, 110],
    [50, 150],
  ]);
});

test("a place with no results is refused, and so is replacing somebody else's file", async () => {
  const folder = scratchFolder();
  expect(await heatmask("report", join(folder, "absent"))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no such folder"),
  });
  expect(await heatmask("report", folder)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("holds no results"),
  });

  writeFileSync(join(folder, "flat.png"), await png16(imageOf(8, 8, () => 1)));
  await heatmask("extract", folder, "--out", folder);
  writeFileSync(join(folder, "coco.json"), '{"images":["mine"]}');
  expect((await heatmask("report", folder)).code).toBe(2);
  expect(readJson(folder, "coco.json").images).toEqual(["mine"]);
  expect((await heatmask("report", folder, "--force")).code).toBe(0);
  expect(readJson(folder, "coco.json")).toMatchObject({ images: [{ file_name: "flat.png" }], annotations: [] });
});
