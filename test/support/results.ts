import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { heatmask, readJson } from "./cli.ts";
import { imageOf, png16 } from "./frames.ts";

export const MARKUP_NAME = `<!--<script>"'&<img src=x onerror=alert(1)> $& #%.png`;
export const FORMULA_NAME = "=SUM(1,2);+3.png";
export const PLAIN_FLAGS = ["--method", "otsu", "--scene", "spot", "--polarity", "warm", "--jobs", "1"];

const between = (x, y, inner, outer) => Math.hypot(x, y) >= inner && Math.hypot(x, y) < outer;
const SHAPES = {
  [MARKUP_NAME]: (x, y) => between(x - 40, y - 30, 0, 8),
  [FORMULA_NAME]: (x, y) => x < 10 && y < 10,
  "site/flat.png": () => false,
  // A ring with an island in its hole, and a bar down the whole of the right border.
  "site/ring.png": (x, y) => between(x - 30, y - 30, 12, 20) || between(x - 30, y - 30, 0, 4) || x >= 74,
};

/** Writes four small frames with five targets in all, and one file that is no image. */
export async function writeFrames(folder) {
  mkdirSync(join(folder, "site"), { recursive: true });
  for (const [name, inside] of Object.entries(SHAPES)) {
    writeFileSync(join(folder, name), await png16(imageOf(80, 60, (x, y) => (inside(x, y) ? 3000 : 2000))));
  }
  writeFileSync(join(folder, "broken.png"), "not a picture");
}

/** Extracts those frames from `frames` to `results`, both below the folder. */
export async function extractedFrames(folder, ...flags) {
  const [frames, results] = [join(folder, "frames"), join(folder, "results")];
  await writeFrames(frames);
  await heatmask("extract", frames, "--out", results, ...PLAIN_FLAGS, ...flags);
  return { frames, results };
}

export function editResult(results, stem, edit) {
  const result = readJson(results, `${stem}.json`);
  edit(result);
  writeFileSync(join(results, `${stem}.json`), JSON.stringify(result));
}
