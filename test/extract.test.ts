import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { heatmask, readJson, scratchFolder } from "./support/cli.ts";
import { folderOf } from "./support/folders.ts";
import { discFrame, imageOf, png16 } from "./support/frames.ts";

const disc = await png16(discFrame());
const otherDisc = await png16(discFrame({ x: 30, seed: 2 }));

test("a folder gives a mask and a JSON for each frame, under the frame's own path", async () => {
  const [input, out] = [folderOf({ "a/b c+ü.PNG": disc, ".hidden.png": disc, "notes.doc": "" }), scratchFolder()];
  const { code, stdout, stderr } = await heatmask("extract", input, "--out", out, "--overlay");
  expect([code, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(/^1 frame .* 1 ok\. 2 other files ignored/);
  expect(readdirSync(join(out, "a")).sort()).toEqual(["b c+ü.PNG.json", "b c+ü.PNG.mask.png", "b c+ü.PNG.overlay.jpg"]);

  const mask = readFileSync(join(out, "a/b c+ü.PNG.mask.png"));
  const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
  const result = readJson(out, "a/b c+ü.PNG.json");
  expect(result).toMatchObject({
    schema: 1,
    status: "ok",
    source: { name: "a/b c+ü.PNG", sha256: sha256(disc) },
    frame: { width: 96, height: 72, unit: "counts" },
    settings: { scene: "trace", method: "contact" },
    mask: { sha256: sha256(mask) },
    targets: [{ polarity: "warm", patches: 1, centroid: [expect.closeTo(48, 0), expect.closeTo(36, 0)] }],
  });
  expect(result.targets[0].area / (Math.PI * 14 ** 2)).toBeCloseTo(1, 1);
  expect(result.targets[0].median).toBeGreaterThan(29_650);
  expect(new Set(await sharp(mask).greyscale().raw().toBuffer())).toEqual(new Set([0, 255]));
});

test("bad files fail alone, in plain words, and take their old masks with them", async () => {
  const huge = Buffer.from("P5 9000 9000 255\n");
  const bad = { "none.png": "", "short.png": disc.subarray(0, 3000), "text.jpg": "Dear all,", "huge.pgm": huge };
  const flat = { "flat.png": await png16(imageOf(8, 8, () => 7)), "dot.png": await png16(imageOf(1, 1, () => 7)) };
  const [input, out] = [folderOf({ "good.png": disc, "short.png": disc }), scratchFolder()];
  await heatmask("extract", input, "--out", out, "--overlay");
  for (const [name, bytes] of Object.entries({ ...bad, ...flat })) writeFileSync(join(input, name), bytes);

  for (const _run of ["first", "again"]) {
    const { code, stderr } = await heatmask("extract", input, "--out", out);
    expect(code).toBe(1);
    expect(stderr).toMatch(/1 ok, 2 empty, 4 failed/);
    expect(stderr).toMatch(/huge\.pgm: .*40 megapixels/);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  for (const name of Object.keys(bad)) {
    expect(readJson(out, `${name}.json`)).toMatchObject({
      status: "failed",
      error: { message: expect.stringContaining(name) },
    });
    expect(readdirSync(out).filter((file) => file.startsWith(name))).toEqual([`${name}.json`]);
  }
  expect(Math.max(...(await sharp(join(out, "flat.png.mask.png")).raw().toBuffer()))).toBe(0);
});

test("a rerun redoes a frame only when its source, its settings or its outputs changed", async () => {
  const [input, out] = [folderOf({ "a.png": disc }), scratchFolder()];
  const redone = async (...flags) =>
    !(await heatmask("extract", input, "--out", out, ...flags)).stderr.includes("1 unchanged");
  expect([await redone(), await redone(), await redone("--force")]).toEqual([true, false, true]);
  expect(await redone("--set", "mrmkl.rounds=3")).toBe(false);
  expect([await redone("--overlay"), await redone()]).toEqual([true, false]);

  writeFileSync(join(input, "a.png"), disc);
  expect(await redone()).toBe(false);
  rmSync(join(out, "a.png.mask.png"));
  expect(await redone()).toBe(true);
  expect(existsSync(join(out, "a.png.overlay.jpg"))).toBe(false);

  const { atime, mtime } = statSync(join(input, "a.png"));
  writeFileSync(join(input, "a.png"), otherDisc);
  utimesSync(join(input, "a.png"), atime, mtime);
  expect([await redone(), await redone("--method", "otsu")]).toEqual([true, true]);
});

test("results are never read as input, wherever they lie", async () => {
  const input = folderOf({ "a.png": disc });
  mkdirSync(join(input, "out"));
  writeFileSync(join(input, "out/kept.png"), disc);
  expect((await heatmask("extract", input, "--out", join(input, "out"), "--overlay")).stderr).toMatch(/^1 frame /);
  rmSync(join(input, "out/kept.png"));
  await heatmask("extract", input, "--out", input, "--overlay");
  expect((await heatmask("extract", input, "--out", input)).stderr).toMatch(/^1 frame /);
});

test("workers write what one thread writes", async () => {
  const input = folderOf(
    Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i}.png`, i % 2 ? disc : otherDisc])),
  );
  const outs = [scratchFolder(), scratchFolder()];
  for (const [i, out] of outs.entries())
    await heatmask("extract", input, "--out", out, "--jobs", `${i + 1}`, "--method", "mrmkl");
  expect(readdirSync(outs[0])).toHaveLength(80);
  for (const name of readdirSync(outs[0]))
    expect(readFileSync(join(outs[1], name))).toEqual(readFileSync(join(outs[0], name)));
});

test("settings come from the file, then its longest prefix, then the command line", async () => {
  const file = {
    method: "otsu",
    seed: 3,
    overrides: { "cam/": { method: "mrmkl", seed: 4 }, "cam/b": { mrmkl: { rounds: 2 } } },
  };
  const input = folderOf({ "a.png": disc, "cam/b.png": disc, "heatmask.json": `\uFEFF${JSON.stringify(file)}` });
  const out = scratchFolder();
  await heatmask("extract", input, "--out", out, "--config", join(input, "heatmask.json"), "--set", "seed=5");
  expect(readJson(out, "a.png.json").settings).toMatchObject({ method: "otsu", seed: 5 });
  expect(readJson(out, "cam/b.png.json").settings).toMatchObject({ method: "mrmkl", seed: 5, mrmkl: { rounds: 2 } });
});

test.each([
  [["--method", "magic"], /magic/],
  [["--set", "mrmkl.cost=-1"], /mrmkl\.cost/],
  [["--set", "mrmkl.kost=1"], /mrmkl\.kost: no such setting/],
  [["--jobs", "0"], /whole number/],
  [["--config", "absent.json"], /absent\.json/],
  [["absent"], /absent: no such file/],
])("wrong usage exits 2 before any work: %j", async (flags, message) => {
  const out = scratchFolder();
  const { code, stderr } = await heatmask("extract", folderOf({ "a.png": disc }), ...flags, "--out", out);
  expect([code, stderr, readdirSync(out)]).toEqual([2, expect.stringMatching(message), []]);
});

test("an empty --out is refused", async () => {
  expect(await heatmask("extract", folderOf({ "a.png": disc }), "--out", "")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("empty"),
  });
});

test("two inputs that would write one output are refused", async () => {
  const out = scratchFolder();
  const { code, stderr } = await heatmask(
    "extract",
    folderOf({ "a.png": disc, "b.png": disc }),
    folderOf({ "b.png": disc }),
    "--out",
    out,
  );
  expect([code, stderr, readdirSync(out)]).toEqual([2, expect.stringMatching(/b\.png is in both/), []]);
});

test("a result's settings repeat it", async () => {
  const [input, out] = [folderOf({ "a.png": disc }), scratchFolder()];
  await heatmask("extract", input, "--out", out, "--method", "mrmkl", "--edges", "--set", "mrmkl.bandBelow=0.3");
  const { settings, mask, diagnostics } = readJson(out, "a.png.json");
  const again = folderOf({ "settings.json": JSON.stringify(settings) });
  await heatmask("extract", input, "--out", again, "--config", join(again, "settings.json"));
  expect(readJson(again, "a.png.json")).toMatchObject({ settings, mask, diagnostics });
});
