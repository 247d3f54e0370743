import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { edges, edgesAll, extract, extractAll } from "../packages/library/index.ts";
import { heatmask, readJson, scratchFolder } from "./support/cli.ts";
import { discFrame, png16 } from "./support/frames.ts";
import { decodeMask } from "./support/masks.ts";

async function workspace() {
  const root = scratchFolder();
  const [frames, out] = [join(root, "frames"), join(root, "out")];
  mkdirSync(join(frames, "a"), { recursive: true });
  writeFileSync(join(frames, "a/b.png"), await png16(discFrame({ noise: 60 })));
  return { frames, out, frame: join(frames, "a/b.png"), map: join(out, "a/b.png.edges.png") };
}
const plain = { scene: "object", method: "otsu" } as const;

test("edges writes a map for each frame, and a bad file fails alone", async () => {
  const { frames, out, frame, map } = await workspace();
  writeFileSync(join(frames, "torn.png"), readFileSync(frame).subarray(0, 99));
  const { code, stderr } = await heatmask("edges", frames, "--out", out, "--method", "canny");
  expect(stderr).toMatch(/failed: torn.png: .*\n1 edge map written to .*; 1 failed/);
  expect(code).toBe(1);
  const written = await decodeMask(readFileSync(map));
  expect(written).toEqual(await edges(frame, { method: "canny" }));
  expect(written).not.toEqual(await edges(frame));
  expect(written.values.filter(Boolean).length / (4 * Math.SQRT2 * 14)).toBeCloseTo(1, 0.6);
});

test("a recording gets a map for each frame, and loses those of frames that it no longer has", async () => {
  const [frames, out] = [scratchFolder(), scratchFolder()];
  const mapsOf = async (count) => {
    const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${count}, 72, 96), }`.padEnd(117);
    const pages = Array.from({ length: count }, (_, seed) => Buffer.from(discFrame({ seed }).values.buffer));
    writeFileSync(
      join(frames, "r.npy"),
      Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header}\n`, "latin1"), ...pages]),
    );
    await edgesAll([frames], { out });
    return readdirSync(out);
  };
  expect(await mapsOf(1)).toEqual(["r.npy.edges.png"]);
  expect(await mapsOf(3)).toHaveLength(3);
  expect(await mapsOf(2)).toEqual(["r.npy.000001.edges.png", "r.npy.000002.edges.png"]);
  expect(await mapsOf(1)).toEqual(["r.npy.edges.png"]);
});

test("inputs whose maps would collide are refused", async () => {
  const [one, other] = [await workspace(), await workspace()];
  await expect(edgesAll([one.frames, other.frames], { out: one.out })).rejects.toThrow(/collide/);
  expect(existsSync(one.out)).toBe(false);
});

test("maps beside their frames are not taken for frames, and go when the frame goes bad", async () => {
  const { frames, frame } = await workspace();
  await edgesAll([frames], { out: frames });
  expect(await edgesAll([frames], { out: frames })).toMatchObject({ ok: 1, ignored: 1 });
  writeFileSync(frame, "spoilt");
  await edgesAll([frames], { out: frames });
  expect(readdirSync(join(frames, "a"))).toEqual(["b.png"]);
});

test("edges and extract share a place without undoing each other", async () => {
  const { frames, out, map } = await workspace();
  await extractAll([frames], { out, settings: plain });
  await edgesAll([frames], { out });
  expect((await extractAll([frames], { out, settings: plain })).unchanged).toBe(1);
  await extractAll([frames], { out, settings: plain, force: true });
  expect(existsSync(map)).toBe(true);
});

test("extract writes the map on request, and edges leaves that one as it is", async () => {
  const { frames, out, frame, map } = await workspace();
  const settings = { ...plain, edges: { write: true } };
  await extractAll([frames], { out, settings: plain });
  await extractAll([frames], { out, settings });
  expect(readJson(out, "a/b.png.json")).toMatchObject({
    files: ["mask", "edges"],
    settings: { edges: { method: "lssvm" } },
  });
  expect(await edgesAll([frames], { out })).toMatchObject({ ok: 1 });
  expect(await edgesAll([frames], { out, settings: { edges: { method: "canny" } } })).toMatchObject({ failed: 1 });
  expect(await decodeMask(readFileSync(map))).toEqual((await extract(frame, settings)).edges);
});
