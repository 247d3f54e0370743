import fc from "fast-check";
import { expect, test } from "vitest";
import { imageOf } from "../../../test/support/frames.ts";
import { closing, SQUARE, spread } from "./morphology.ts";
import { enlarge } from "./resample.ts";

test("spreading gives the greatest value in a square, as a plain search does", () => {
  const side = fc.integer({ min: 1, max: 12 });
  const cells = fc.array(fc.nat(99), { minLength: 144, maxLength: 144 });
  const property = fc.property(side, side, fc.nat(7), cells, (width, height, reach, values) => {
    const image = imageOf(width, height, (x, y) => values[y * 12 + x]);
    const near = (x, y) => (_, at) =>
      Math.max(Math.abs((at % width) - x), Math.abs(Math.floor(at / width) - y)) <= reach;
    const expected = imageOf(width, height, (x, y) => Math.max(...image.values.filter(near(x, y))));
    expect(spread(image, SQUARE, reach).values).toEqual(expected.values);
  });
  fc.assert(property, { seed: 1 });
});

test("closing fills a narrow hollow and keeps a wide one", () => {
  const row = [5, 5, 1, 1, 5, 5, 2, 2, 2, 4, 4];
  const image = imageOf(row.length, 1, (x) => row[x]);
  expect([...closing(image, [[1, 0]], 1).values]).toEqual([5, 5, 5, 5, 5, 5, 2, 2, 2, 4, 4]);
  expect([...closing(image, [[0, 1]], 1).values]).toEqual(row);
});

test("enlarging interpolates between the centres of cells", () => {
  const ramp = imageOf(2, 1, (x) => 4 * x);
  expect([...enlarge(ramp, { width: 4, height: 1 }).values]).toEqual([0, 1, 3, 4]);
});
