import fc from "fast-check";
import { expect, test } from "vitest";
import { maskOf } from "../../test/support/frames.ts";
import { anyMask, decodeRle } from "../../test/support/masks.ts";
import { findPatches } from "../core/image/patches.ts";
import { outlineTracer } from "../core/targets/outline.ts";
import { columnRuns } from "./coco.ts";

const runsOf = (mask) => columnRuns(findPatches(mask).map(outlineTracer(mask)), mask);

test("runs go down the columns, start with background and carry on into the next column", () => {
  expect(runsOf(maskOf(".1.", "1..", "1.1"))).toEqual([1, 3, 4, 1]);
  expect(runsOf(maskOf("11", "11"))).toEqual([0, 4]);
  expect(runsOf(maskOf("1.", ".."))).toEqual([0, 1, 3]);
});

test("the runs of any outline decode to its mask", () => {
  const property = fc.property(anyMask, (mask) => {
    const decoded = decodeRle({ size: [mask.height, mask.width], counts: runsOf(mask) });
    expect(decoded.values).toEqual(mask.values.map(Math.sign));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
