import fc from "fast-check";
import { expect, test } from "vitest";
import { imageOf, maskOf } from "../../../test/support/frames.ts";
import { anyMask, maskWhere } from "../../../test/support/masks.ts";
import { collectTargets } from "./index.ts";
import { targetSettings } from "./settings.ts";

const collect = (frame, mask, settings = {}, polarity = "warm") =>
  collectTargets(frame, mask, { scene: "spot", polarity }, targetSettings.parse(settings));

const VALUES = [
  [20, 20, 20, 20, 20, 20],
  [20, 24, 32, 20, 20, 19],
  [20, 22, 26, 20, Number.NaN, 20],
];
const frame = imageOf(6, 3, (x, y) => VALUES[y][x]);
const found = maskOf("......", ".11..2", ".11...");

test("a target's figures are those worked by hand", () => {
  const [{ outline, ...figures }] = collect(frame, found, { pixelSize: 0.005 }).targets;
  expect(outline.flat(2).join(" ")).toBe("1,1 3,1 3,3 1,3");
  expect(figures).toEqual({
    polarity: "warm",
    patches: 1,
    area: 4,
    perimeter: 8,
    realArea: 0.0001,
    realPerimeter: 0.04,
    bbox: [1, 1, 2, 2],
    centroid: [1.5, 1.5],
    min: 22,
    max: 32,
    mean: 26,
    median: 25,
    deviation: 3.7417,
    delta: 6,
    hottest: [2, 1],
    coldest: [1, 2],
  });
});

test("no real size is given without a pixel size", () => {
  expect(collect(frame, found).targets[0]).not.toHaveProperty("realArea");
});

test("the opposite mark turns the view's polarity round", () => {
  const polarities = (view) => collect(frame, found, {}, view).targets.map((target) => target.polarity);
  expect(polarities("warm")).toEqual(["warm", "cold"]);
  expect(polarities("cold")).toEqual(["cold", "warm"]);
});

test.each([
  [{ minArea: 4 }, [4]],
  [{ minArea: 5 }, []],
  [{ maxArea: 1 }, [1]],
  [{ minContrast: 1 }, [4, 1]],
  [{ minContrast: 1.5 }, [4]],
])("the limits %j leave the areas %j, in the list and in the mask", (limits, areas) => {
  const { targets, mask } = collect(frame, found, limits);
  expect(targets.map((target) => target.area)).toEqual(areas);
  expect(mask.values.filter((value) => value === 255)).toHaveLength(areas.reduce((sum, area) => sum + area, 0));
});

test("a sliver of background is enough for a delta, and none gives zero", () => {
  const nearlyFull = imageOf(100, 100, (x) => (x < 98 ? 30 : 20));
  const deltaWith = (columns) =>
    collect(
      nearlyFull,
      maskWhere(100, 100, (x) => x < columns),
    ).targets[0].delta;
  expect([deltaWith(98), deltaWith(100)]).toEqual([10, 0]);
  const lastRowOnly = imageOf(99, 99, (_, y) => (y < 98 ? 30 : 20));
  expect(
    collect(
      lastRowOnly,
      maskWhere(99, 99, (_, y) => y < 98),
    ).targets[0].delta,
  ).toBe(10);
});

test("for any mask, the figures agree with each other and with the frame", () => {
  const property = fc.property(anyMask, (mask) => {
    const valueAt = (x, y) => (x * 7 + y * 13) % 17;
    const kept = collect(imageOf(mask.width, mask.height, valueAt), mask);
    expect(kept.mask.values).toEqual(mask.values.map((value) => (value ? 255 : 0)));
    for (const { min, max, mean, median, hottest, coldest, delta } of kept.targets) {
      expect([valueAt(...coldest), valueAt(...hottest)]).toEqual([min, max]);
      expect(Math.min(mean, median) >= min && Math.max(mean, median) <= max && Number.isFinite(delta)).toBe(true);
    }
  });
  fc.assert(property, { seed: 1 });
});
