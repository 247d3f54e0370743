import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { simulateTrace } from "../packages/core/simulate/index.ts";
import { classify, extract, extractAll } from "../packages/library/index.ts";
import { openJob, prepareJob } from "../packages/pipeline/job.ts";
import { drawOverlay } from "../packages/report/overlay.ts";
import { heatmask, readJson, scratchFolder } from "./support/cli.ts";
import { png16 } from "./support/frames.ts";
import { flower, silhouette, writeGallery, writeMask } from "./support/shapes.ts";

async function workspace() {
  const root = scratchFolder();
  const [frames, out] = [join(root, "frames"), join(root, "out")];
  await writeMask(join(frames, "a.png"), silhouette([flower(5, { turn: 0.4 })]));
  return { root, frames, out, gallery: await writeGallery(join(root, "gallery")) };
}
const plain = { scene: "object", method: "otsu" } as const;

test("classify names light and dark silhouettes, and says why others have no label", async () => {
  const { frames, gallery } = await workspace();
  await writeMask(join(frames, "b/dark.png"), silhouette([flower(3)], { ground: 255, ink: 0 }));
  await writeMask(join(frames, "blank.png"), silhouette([]));
  await writeMask(
    join(frames, "speck.png"),
    silhouette([
      [
        [5, 5],
        [8, 5],
        [8, 6],
        [5, 6],
      ],
    ]),
  );
  writeFileSync(join(frames, "torn.png"), "not a picture");
  const { code, stdout, stderr } = await heatmask("classify", frames, "--gallery", gallery, "--json");
  expect(JSON.parse(stdout).map(({ file, label }) => `${file} ${label}`)).toEqual([
    "a.png star",
    "b/dark.png clover",
    "blank.png null",
    "speck.png null",
    "torn.png null",
  ]);
  expect(stderr).toMatch(/blank.png: it is blank\n.*speck.png: its shape has an area of 3,.*\n.*torn.png: /);
  expect(code).toBe(1);
});

test("classify prints a confusion table, leaving out an unusable example", async () => {
  const { gallery } = await workspace();
  await writeMask(join(gallery, "star/blank.png"), silhouette([]));
  const { code, stdout, stderr } = await heatmask("classify", "--gallery", gallery, "--folds", "3");
  expect(stdout).toMatch(/clover +3\/3\nstar +3\/3\nall +6\/6 +accuracy 1.000/);
  expect(stderr).toMatch(/left out of gallery .*star\/blank.png: it is blank/);
  expect(code).toBe(1);
});

test("a gallery that cannot work is refused before anything is written", async () => {
  const { root, frames, out, gallery } = await workspace();
  const run = (place, to = out) => extractAll([frames], { out: to, settings: { gallery: place } });
  mkdirSync(out);
  await expect(run(out)).rejects.toThrow(/it is empty/);
  await expect(classify([out], { settings: { gallery: out } })).rejects.toThrow(/it is empty/);
  await expect(run(join(root, "nowhere"))).rejects.toThrow(/no such file or folder/);
  await expect(run(gallery, join(gallery, "star/results"))).rejects.toThrow(/written into it/);
  mkdirSync(join(gallery, "tool"));
  await expect(run(gallery)).rejects.toThrow(/the class tool has no usable image/);
  await writeMask(join(gallery, "tool/1.png"), silhouette([]));
  await expect(run(gallery)).rejects.toThrow(/tool\/1.png: it is blank/);
  await expect(run(await writeGallery(join(root, "other"), { unknown: 4 }))).rejects.toThrow(/no class may be named/);
  expect(readdirSync(out)).toEqual([]);
});

test("masks are classified where their frames are not, each target by itself", async () => {
  const { frames, out, gallery } = await workspace();
  const two = [flower(3, { radius: 33 }), flower(5, { x: 200, radius: 25 })];
  await writeMask(join(frames, "two.png"), silhouette(two, { width: 256 }));
  const labelsIn = async (place) => {
    await extractAll([frames], { out: place, settings: { ...plain, overlay: true } });
    const rows = await classify([place], { settings: { gallery } });
    return rows.map((row) => [row.file, row.status === "ok" && row.targets.map(({ label }) => label).join()]);
  };
  expect(await labelsIn(out)).toEqual([
    ["a.png.mask.png", "star"],
    ["two.png.mask.png", "clover,star"],
  ]);
  expect(await labelsIn(frames)).toEqual([
    ["a.png", "star"],
    ["two.png", "clover,star"],
  ]);
});

test("thermal frames serve as examples and as inputs", async () => {
  const root = scratchFolder();
  const write = async (folder, shape, seed) => {
    mkdirSync(join(root, folder), { recursive: true });
    const { frame } = simulateTrace({ shape, seed, age: 30, width: 160, height: 120 });
    writeFileSync(join(root, folder, `${shape}${seed}.png`), await png16(frame));
  };
  for (const shape of ["foot", "hand"]) {
    for (const seed of [1, 2, 3]) await write(seed === 3 ? "in" : `gallery/${shape}`, shape, seed);
  }
  const rows = await classify([join(root, "in")], { settings: { gallery: join(root, "gallery") } });
  expect(rows.map(({ label }) => label)).toEqual(["foot", "hand"]);
});

test("results carry labels, and go stale when the gallery's content changes", async () => {
  const { root, frames, out, gallery } = await workspace();
  const unchanged = async (place) =>
    (await extractAll([frames], { out, settings: { ...plain, gallery: place } })).unchanged;
  const target = () => readJson(out, "a.png.json").targets[0];
  expect([await unchanged(gallery), await unchanged(gallery)]).toEqual([0, 1]);
  expect(target()).toMatchObject({ label: "star", runnersUp: [{ label: "clover" }] });
  expect((await extract(join(frames, "a.png"), { ...plain, gallery })).targets).toEqual([target()]);

  cpSync(gallery, join(root, "copy"), { recursive: true });
  expect(await unchanged(join(root, "copy"))).toBe(1);
  await writeGallery(gallery, { clover: 5, star: 3 });
  expect(await unchanged(gallery)).toBe(0);
  expect(target().label).toBe("clover");
  expect(await unchanged(undefined)).toBe(0);
  expect(target()).not.toHaveProperty("label");
});

test("a prepared job needs its galleries no more, and each prefix has its own", async () => {
  const { root, frames, out, gallery } = await workspace();
  const other = await writeGallery(join(root, "other"), { starfish: 5 });
  const overrides = { "sea/": { gallery: other }, "bare/": { gallery: null }, "cold/": { polarity: "cold" as const } };
  const spec = await prepareJob({ source: frames, out, settings: { gallery, overrides } });
  expect(readdirSync(join(out, ".heatmask/galleries"))).toHaveLength(2);
  for (const folder of [gallery, other]) rmSync(folder, { recursive: true });
  const job = await openJob(JSON.parse(JSON.stringify(spec)), drawOverlay);
  const [usual, cold, sea, bare] = ["a", "cold/a", "sea/a", "bare/a"].map((name) => job.galleryFor(name)?.digest);
  expect([cold, bare]).toEqual([usual, undefined]);
  expect(new Set([usual, sea, bare]).size).toBe(3);
  expect(readFileSync(join(out, `.heatmask/galleries/${spec.galleries?.["sea/"]}.json`), "utf8")).toContain("starfish");
});
