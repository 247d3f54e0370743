import { expect, test } from "vitest";
import { scoreSet } from "../support/data.ts";

test.each([
  ["traces-001s", 0.997],
  ["traces-060s", 0.978],
  ["traces-120s", 0.958],
  ["traces-240s", 0.895],
  ["traces-awkward", 0.972],
  ["empty", 1],
])("%s scores at least %d with no flags", async (set, bound) => {
  expect(await scoreSet(`traces/${set}`)).toBeGreaterThanOrEqual(bound);
});

test.each([
  ["traces/traces-001s", "trace", 0.95],
  ["traces/traces-060s", "trace", 0.89],
  ["traces/traces-120s", "trace", 0.86],
  ["traces/traces-240s", "trace", 0.76],
  ["traces/empty", "auto", 1],
  ["real/people", "object", 0.82],
])("MR-MKL on %s, scene %s, scores at least %d", async (set, scene, bound) => {
  expect(await scoreSet(set, "--method", "mrmkl", "--scene", scene)).toBeGreaterThanOrEqual(bound);
});
