import fc from "fast-check";
import { expect, test } from "vitest";
import { anyMask, maskWhere } from "../../../test/support/masks.ts";
import { findPatches } from "../image/patches.ts";
import { groupPatches } from "./group.ts";

/** How many patches each group has, for rectangles of [x, y, width, height, value]. */
function grouped(scene, ...boxes) {
  const boxAt = (x, y) => boxes.find(([left, top, w, h]) => x >= left && x < left + w && y >= top && y < top + h);
  const mask = maskWhere(200, 100, (x, y) => (boxAt(x, y) ? (boxAt(x, y)[4] ?? 1) : 0));
  return groupPatches(findPatches(mask), mask.width, scene).map((group) => group.length);
}

const hand = (x) => [[x, 50, 30, 30], ...[0, 8, 16, 24].map((finger) => [x + finger, 22, 5, 6])];
const sole = (x) => [x, 20, 18, 70];

test("a palm and its fingertips are one trace, and two hands are two", () => {
  expect(grouped("trace", ...hand(10))).toEqual([5]);
  expect(grouped("trace", ...hand(10), ...hand(60))).toEqual([5, 5]);
});

test("a speck between two hands joins one of them only", () => {
  expect(grouped("trace", ...hand(10), ...hand(60), [46, 60, 2, 2])).toEqual([6, 5]);
});

test("a heel joins the ball of its foot, but a sole as near does not join another", () => {
  expect(grouped("trace", [10, 10, 30, 30], [14, 48, 22, 24])).toEqual([2]);
  expect(grouped("trace", sole(10), sole(36))).toEqual([1, 1]);
});

test("a cold patch never joins a warm one", () => {
  expect(grouped("trace", [10, 10, 30, 30], [42, 10, 4, 4, 2])).toEqual([1, 1]);
});

test("an object takes only small pieces that are close, and spots stay apart", () => {
  expect(grouped("object", [10, 30, 30, 60], [20, 20, 8, 8], [42, 30, 30, 50], [150, 20, 8, 8])).toEqual([2, 1, 1]);
  expect(grouped("spot", ...hand(10))).toEqual([1, 1, 1, 1, 1]);
});

test("the gap to a long flat patch is measured to its nearest pixel", () => {
  expect(grouped("object", [0, 50, 200, 8], [48, 45, 3, 3])).toEqual([2]);
});

test("every patch is in exactly one group", () => {
  const property = fc.property(anyMask, fc.constantFrom("trace", "object", "spot"), (mask, scene) => {
    const patches = findPatches(mask);
    const members = groupPatches(patches, mask.width, scene).flat();
    expect(members.toSorted((a, b) => a.runs[0] - b.runs[0])).toEqual(patches);
  });
  fc.assert(property, { seed: 1 });
});
