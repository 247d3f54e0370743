import fc from "fast-check";
import { expect, test } from "vitest";
import { maskOf } from "../../../test/support/frames.ts";
import { maskWhere } from "../../../test/support/masks.ts";
import { blankMask } from "./image.ts";
import { paintPolygon } from "./polygon.ts";

function painted(width, height, ...coordinates) {
  const mask = blankMask({ width, height });
  const corners = coordinates.flatMap((x, i) => (i % 2 ? [] : [[x, coordinates[i + 1]]]));
  paintPolygon(mask, corners, 1);
  return mask;
}

test("a rectangle covers the pixels between its corners", () => {
  expect(painted(4, 3, 1, 1, 3, 1, 3, 2, 1, 2)).toEqual(maskOf("....", ".11.", "...."));
});

test("a concave polygon is cut at the borders and does not spill into other rows", () => {
  const arch = [-5, 1, 9, 1, 9, 9, 3, 9, 3, 2, 1, 2, 1, 9, -5, 9];
  expect(painted(4, 3, ...arch)).toEqual(maskOf("....", "1111", "1..1"));
});

test("a triangle covers the centres that lie on one side of all its edges", () => {
  const corners = fc.array(fc.integer({ min: -4, max: 14 }), { minLength: 6, maxLength: 6 });
  const property = fc.property(corners, (whole) => {
    // The shift keeps every edge off the pixels' centres.
    const at = whole.map((value, i) => value + (i % 2 ? 0 : Math.PI / 100));
    const side = (i, j, x, y) => Math.sign((at[j] - at[i]) * (y - at[i + 1]) - (at[j + 1] - at[i + 1]) * (x - at[i]));
    const inside = (x, y) => Math.abs(side(0, 2, x, y) + side(2, 4, x, y) + side(4, 0, x, y)) === 3;
    expect(painted(10, 8, ...at)).toEqual(maskWhere(10, 8, (x, y) => inside(x + 0.5, y + 0.5)));
  });
  fc.assert(property, { seed: 1 });
});
