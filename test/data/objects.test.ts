import { expect, test } from "vitest";
import { scoreSet } from "../support/data.ts";

test.each([
  ["real/people", "object", 0.925],
  ["real/salient", "object", 0.67],
  ["real/spots", "spot", 0.75],
  ["real/people", "auto", 0.93],
  ["real/salient", "auto", 0.68],
  ["real/spots", "auto", 0.735],
  ["traces/empty", "object", 1],
  ["traces/empty", "spot", 1],
])("%s with --scene %s scores at least %f", async (set, scene, bound) => {
  expect(await scoreSet(set, "--scene", scene)).toBeGreaterThanOrEqual(bound);
});
