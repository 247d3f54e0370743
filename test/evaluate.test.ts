import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { METHOD_NAMES } from "../packages/core/methods/index.ts";
import { encodeGreyPng } from "../packages/formats/grey-png.ts";
import { evaluate } from "../packages/library/evaluate.ts";
import { heatmask, readJson, scratchFolder } from "./support/cli.ts";
import { imageOf, png16 } from "./support/frames.ts";

const OTSU = ["--scene", "object", "--polarity", "warm", "--method", "otsu"];

/** 40×20, with the columns from `left` up to `right` set. */
const band = (left, right, value) => imageOf(40, 20, (x) => (x >= left && x < right ? value : 0));
const maskPng = (image) => encodeGreyPng({ ...image, values: new Uint8Array(image.values) });

/** Otsu's mask is exact on a, and has half of the truth on b. */
async function labelledSet(more = {}) {
  const set = scratchFolder();
  const files = {
    "images/a.png": png16(band(10, 20, 100)),
    "masks/a.png": maskPng(band(10, 20, 255)),
    "images/b <&>.v2.png": png16(band(10, 20, 120)),
    "masks/b <&>.v2.png": maskPng(band(10, 30, 255)),
    ...more,
  };
  for (const folder of ["images", "masks"]) mkdirSync(join(set, folder));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(set, name), await bytes);
  return set;
}

const EXPECTED = { method: "otsu", iou: 0.75, dice: 0.833333, accuracy: 0.875, ms: expect.any(Number) };

test("scores are means over the frames, and the picture has a row a frame and a column a method", async () => {
  const set = await labelledSet();
  const picture = join(set, "sheets", "sheet.png");
  const { code, stdout } = await heatmask(
    "evaluate",
    set,
    ...OTSU,
    "--method",
    "kmeans",
    "--json",
    "--picture",
    picture,
  );
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toEqual([EXPECTED, { ...EXPECTED, method: "kmeans" }]);

  const { data, info } = await sharp(picture).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 6 + 4 * 166, height: 50 + 2 * 144 });
  const lastColumn = (x, row) => {
    const at = 3 * ((110 + 144 * row) * info.width + 6 + 3 * 166 + 4 * x);
    return [...data.subarray(at, at + 3)];
  };
  expect([lastColumn(15, 1), lastColumn(25, 0), lastColumn(25, 1)]).toEqual([
    [255, 255, 255],
    [0, 0, 0],
    [50, 140, 255],
  ]);
});

test("bad and unmatched files are named, and the rest are scored", async () => {
  const set = await labelledSet({
    "images/broken.png": "not a picture",
    "masks/broken.png": maskPng(band(0, 1, 255)),
    "images/lonely.png": png16(band(0, 5, 9)),
    "masks/stray.png": maskPng(band(0, 1, 255)),
    "images/small.png": png16(imageOf(4, 4, (x) => x)),
    "masks/small.png": maskPng(band(0, 1, 255)),
    "images/torn.png": png16(band(0, 5, 9)),
    "masks/torn.png": "",
  });
  const { code, stdout, stderr } = await heatmask("evaluate", set, ...OTSU);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^method +iou +dice +accuracy +ms\notsu +0\.750 +0\.833 +0\.875 /);
  for (const cause of [
    "images/broken.png: ",
    "masks/lonely.png: there is no such mask",
    "masks/stray.png: there is no image",
    "masks/small.png: it is 40×20, and its image is 4×4",
    "masks/torn.png: the file has no bytes",
    "2 frames scored, 5 files left out",
  ]) {
    expect(stderr).toContain(cause);
  }
});

test("a mask of 0 and 1 is read as one of 0 and 255", async () => {
  const set = await labelledSet({ "masks/a.png": maskPng(band(10, 20, 1)) });
  const { scores } = await evaluate(set, { methods: ["otsu"], settings: { scene: "object", polarity: "warm" } });
  expect(scores).toEqual([EXPECTED]);
});

test("with no method it scores the one that the settings choose", async () => {
  const set = await labelledSet();
  expect((await evaluate(set)).scores).toMatchObject([{ method: "auto" }]);
  expect((await evaluate(set, { settings: { method: "fcm" } })).scores).toMatchObject([{ method: "fcm" }]);
});

test("noise has the deviation asked for, and follows the seed", async () => {
  const set = await labelledSet();
  const noiseOf = async (seed) => {
    const added: number[][] = [];
    const onTrial = ({ frame }) => void added.push([...frame.values].filter((_, at) => at % 40 >= 20));
    await evaluate(set, { methods: ["otsu"], noise: 30, settings: { seed }, onTrial });
    return added;
  };
  const [a, b] = await noiseOf(0);
  expect(Math.abs(Math.hypot(...a, ...b) / Math.sqrt(800) - 30)).toBeLessThan(3);
  expect(a).not.toEqual(b);
  expect(await noiseOf(0)).toEqual([a, b]);
  expect((await noiseOf(1))[0]).not.toEqual(a);
});

test("edge detectors get Pratt's merit", async () => {
  const ramp = imageOf(40, 20, (x) => (x === 20 ? 50 : x > 20 ? 100 : 0));
  const ideal = imageOf(40, 20, (x, y) => (x === 23 && y > 0 && y < 19 ? 255 : 0));
  const set = await labelledSet({ "images/a.png": png16(ramp), "masks/a.png": maskPng(ideal) });
  const trials = [];
  await evaluate(set, { methods: ["lssvm", "canny"], onTrial: (trial) => void trials.push(trial) });
  // Every pixel is three away: 1 / (1 + 9/9).
  expect(trials[0].attempts.map(({ score }) => score.merit)).toEqual([expect.closeTo(0.5, 6), expect.closeTo(0.5, 6)]);
});

test.each([
  [{ methods: ["otsu", "magic"] }, '"magic" is no method'],
  [{ methods: ["otsu", "canny"] }, "either edges or regions"],
  [{ noise: Number.NaN }, "noise: must be a number"],
  [{}, "a labelled set needs images/NAME.ext"],
])("%j is wrong usage", async (options, message) => {
  await expect(evaluate(scratchFolder(), options)).rejects.toMatchObject({
    name: "UsageError",
    message: expect.stringContaining(message),
  });
});

test("a clustering method writes its label image beside the mask", async () => {
  const [set, out] = [await labelledSet(), scratchFolder()];
  await heatmask("extract", join(set, "images/a.png"), "--out", out, ...OTSU, "--method", "scc");
  const labels = await sharp(join(out, "a.png.labels.png")).toColourspace("b-w").raw().toBuffer();
  expect([labels[5], labels[15]]).toEqual([1, 2]);
  expect(readJson(out, "a.png.json").diagnostics.objective.length).toBeGreaterThan(1);
});

test("heatmask methods lists every method and describes every setting", async () => {
  const { methods, general } = JSON.parse((await heatmask("methods", "--json")).stdout);
  expect(methods.map(({ name }) => name)).toEqual(METHOD_NAMES);
  const settings = [...methods.flatMap((method) => method.settings), ...general];
  expect(settings.filter(({ description, accepts }) => !description || accepts.includes("undefined"))).toEqual([]);
  expect(settings).toContainEqual(
    expect.objectContaining({ key: "scc.classes", default: 2, accepts: "integer ≥2 ≤255" }),
  );
  expect(general.map(({ key }) => key)).toEqual(expect.arrayContaining(["seed", "targets.minArea", "overlay"]));
  expect((await heatmask("methods", "fcm")).stdout).toMatch(/^fcm: .*\n {2}fcm\.classes=2 /);
});
