import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { prattMerit } from "../../packages/core/edges/merit.ts";
import { mean } from "../../packages/core/numeric/statistics.ts";
import { heatmask, scratchFolder } from "../support/cli.ts";
import { dataPath } from "../support/data.ts";
import { decodeMask } from "../support/masks.ts";

// The merits are those of scikit-image's Canny at the best of 36 settings for each set.
test.each([
  ["05", 0.957],
  ["10", 0.969],
  ["15", 0.976],
  ["20", 0.979],
  ["25", 0.979],
])("untuned edges at %s dB beat a tuned Canny", async (decibels, tunedCanny) => {
  const [set, out] = [dataPath("edges", `edges-${decibels}db`), scratchFolder()];
  expect((await heatmask("edges", join(set, "images"), "--out", out)).code).toBe(0);
  const read = (...path) => decodeMask(readFileSync(join(...path)));
  const merits = readdirSync(join(set, "images")).map(async (name) =>
    prattMerit(await read(out, `${name}.edges.png`), await read(set, "masks", name)),
  );
  expect(mean(await Promise.all(merits))).toBeGreaterThan(tunedCanny);
});
