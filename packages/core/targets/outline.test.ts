import fc from "fast-check";
import { expect, test } from "vitest";
import { maskOf } from "../../../test/support/frames.ts";
import { anyMask, maskWhere } from "../../../test/support/masks.ts";
import { blankMask } from "../image/image.ts";
import { findPatches, paintPatch } from "../image/patches.ts";
import { paintPolygon } from "../image/polygon.ts";
import { outlineTracer, ringLength } from "./outline.ts";

const outlinesOf = (mask) => findPatches(mask).map(outlineTracer(mask));
const written = (mask) => outlinesOf(mask).map((rings) => rings.map((ring) => ring.join(" ")));
const perimeterOf = (mask) => ringLength(outlinesOf(mask)[0][0]);
const signedArea = (ring) =>
  ring.reduce((sum, [x, y], i) => sum + ring.at(i - 1)[0] * y - x * ring.at(i - 1)[1], 0) / 2;

test("a hole is a ring of its own, and an island in it another patch", () => {
  expect(written(maskOf("11111", "1...1", "1.1.1", "1...1", "11111"))).toEqual([
    ["0,0 5,0 5,5 0,5", "4,1 1,1 1,4 4,4"],
    ["2,2 3,2 3,3 2,3"],
  ]);
});

test("pixels that touch at a corner share a ring", () => {
  expect(written(maskOf("1.", ".1"))).toEqual([["0,0 1,0 1,1 2,1 2,2 1,2 1,1 0,1"]]);
});

test("the rings of any patch enclose exactly its pixels", () => {
  const property = fc.property(anyMask, (mask) => {
    const outlineOf = outlineTracer(mask);
    for (const patch of findPatches(mask)) {
      const rings = outlineOf(patch);
      const [filled, truth] = [blankMask(mask), blankMask(mask)];
      rings.forEach((ring, i) => paintPolygon(filled, ring, i === 0 ? 1 : 0));
      paintPatch(truth, patch, 1);
      expect(filled).toEqual(truth);
      expect(rings.reduce((sum, ring) => sum + signedArea(ring), 0)).toBe(patch.area);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("an upright rectangle has its exact perimeter", () => {
  expect(perimeterOf(maskOf("11111", "11111", "11111"))).toBe(16);
});

test.each([
  [5.2, 0.04],
  [10, 0.02],
  [25, 0.01],
  [100, 0.01],
])("a disc of radius %d has a perimeter of 2πr, to a share of %d", (radius, bound) => {
  const size = Math.ceil(2 * radius + 4);
  for (const shift of [0.1, 0.3, 0.5]) {
    const disc = maskWhere(size, size, (x, y) => Math.hypot(x - size / 2 + shift, y - size / 2 + 0.2) < radius);
    expect(Math.abs(perimeterOf(disc) / (2 * Math.PI * radius) - 1)).toBeLessThan(bound);
  }
});

test("a square's perimeter is within 2.5% at any angle", () => {
  for (let degrees = 0; degrees <= 45; degrees += 3) {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    const inside = (x, y) => Math.max(Math.abs(x * cos + y * sin), Math.abs(y * cos - x * sin)) < 30;
    const square = maskWhere(90, 90, (x, y) => inside(x - 45.3, y - 44.6));
    expect(Math.abs(perimeterOf(square) / 240 - 1)).toBeLessThan(0.025);
  }
});
