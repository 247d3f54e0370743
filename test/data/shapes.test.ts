import { expect, test } from "vitest";
import { heatmask } from "../support/cli.ts";
import { dataPath } from "../support/data.ts";

test.each([
  ["mpeg7", 1400, 0.975],
  ["kimia216", 216, 0.99],
])("leaving one out of %s", async (set, examples, least) => {
  const { code, stdout } = await heatmask("classify", "--gallery", dataPath("shapes", set), "--folds", "loo", "--json");
  expect(code).toBe(0);
  expect(JSON.parse(stdout).examples).toBe(examples);
  expect(JSON.parse(stdout).accuracy).toBeGreaterThanOrEqual(least);
});
