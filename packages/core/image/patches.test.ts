import fc from "fast-check";
import { expect, test } from "vitest";
import { maskOf } from "../../../test/support/frames.ts";
import { anyMask } from "../../../test/support/masks.ts";
import { blankMask } from "./image.ts";
import { findPatches, paintPatch } from "./patches.ts";

function flood({ width, height, values }, start) {
  const reached = new Set([start]);
  for (const at of reached) {
    for (let y = Math.floor(at / width) - 1; y <= Math.floor(at / width) + 1; y++) {
      for (let x = (at % width) - 1; x <= (at % width) + 1; x++) {
        const within = x >= 0 && x < width && y >= 0 && y < height;
        if (within && values[y * width + x] === values[start]) reached.add(y * width + x);
      }
    }
  }
  return reached;
}

test("pixels join at corners, but not across values or round the end of a row", () => {
  expect(findPatches(maskOf("1.21", ".1.1", "1...", "...1"))).toEqual([
    { x: 0, y: 0, width: 2, height: 3, value: 1, area: 3, runs: [0, 1, 5, 6, 8, 9] },
    { x: 2, y: 0, width: 1, height: 1, value: 2, area: 1, runs: [2, 3] },
    { x: 3, y: 0, width: 1, height: 2, value: 1, area: 2, runs: [3, 4, 7, 8] },
    { x: 3, y: 3, width: 1, height: 1, value: 1, area: 1, runs: [15, 16] },
  ]);
});

test("a mask may be a view into a larger buffer, with values up to 255", () => {
  const values = Uint8Array.of(9, 255, 255, 255, 255, 255, 255, 0, 9).subarray(1, 8);
  expect(findPatches({ width: 7, height: 1, values })).toMatchObject([{ value: 255, runs: [0, 6] }]);
});

test("patches are what a flood fill finds, and paint the mask again", () => {
  const property = fc.property(anyMask, (mask) => {
    const painted = blankMask(mask);
    for (const patch of findPatches(mask)) {
      expect(patch.area).toBe(flood(mask, patch.runs[0]).size);
      paintPatch(painted, patch, patch.value);
    }
    expect(painted).toEqual(mask);
  });
  fc.assert(property, { seed: 1 });
});
