import fc from "fast-check";
import { expect, test } from "vitest";
import { imageOf, maskOf } from "../../../test/support/frames.ts";
import { seededRandom } from "../numeric/random.ts";
import { median, quantile } from "../numeric/statistics.ts";
import { blur, gaussianTaps } from "./blur.ts";
import { dilate } from "./dilate.ts";
import { fillMissing } from "./fill.ts";
import { averageOnto, sampleAt } from "./resample.ts";
import { histogram, otsuThreshold } from "./threshold.ts";

test("blur is the direct sum over a mirrored image, also where the kernel is wider than the image", () => {
  const side = fc.integer({ min: 1, max: 23 });
  const sigma = fc.constantFrom(0, 0.6, 2, 5);
  const property = fc.property(side, side, sigma, sigma, (width, height, sigmaX, sigmaY) => {
    const random = seededRandom(width);
    const image = imageOf(width, height, () => random.normal());
    const mirror = (at, length) =>
      at < 0 ? mirror(-1 - at, length) : at >= length ? mirror(2 * length - 1 - at, length) : at;
    const along = (taps, at) => taps.reduce((sum, tap, k) => sum + tap * (k ? at(k) + at(-k) : at(0)), 0);
    const [tapsX, tapsY] = [gaussianTaps(sigmaX), gaussianTaps(sigmaY)];
    const direct = imageOf(width, height, (x, y) =>
      along(tapsY, (j) => along(tapsX, (i) => image.values[mirror(y + j, height) * width + mirror(x + i, width)])),
    );
    const errors = blur(image, sigmaX, sigmaY).values.map((value, at) => Math.abs(value - direct.values[at]));
    expect(Math.max(...errors)).toBeLessThan(1e-5);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("averaging onto a grid shares a pixel between the cells that it lies in", () => {
  const image = imageOf(4, 2, (x, y) => [99, 3, 6, 12][x] + 2 * y);
  expect([...averageOnto(image, { x: 1, y: 0, width: 3, height: 2 }, { width: 2, height: 1 }).values]).toEqual([5, 11]);
});

test("sampling interpolates inside and holds the edge outside", () => {
  const image = imageOf(2, 2, (x, y) => x + 10 * y);
  expect([sampleAt(image, 0.5, 0.25), sampleAt(image, 7, -1)]).toEqual([3, 1]);
});

test("dilation grows by a square", () => {
  expect(dilate(maskOf("1.....", "......", "....1.", "......"), 1)).toEqual(
    maskOf("11....", "11.111", "...111", "...111"),
  );
});

test("missing pixels are filled from their own side of the image", () => {
  const { values } = fillMissing(
    imageOf(32, 8, (x, y) => (y > 2 && y < 6 && x % 16 > 6 && x % 16 < 10 ? Number.NaN : x >> 4)),
  );
  expect(values[4 * 32 + 8]).toBeCloseTo(0, 1);
  expect(values[4 * 32 + 24]).toBeCloseTo(1, 1);
});

test("Otsu's threshold lies midway across the gap, and leaves out invalid pixels", () => {
  const values = new Float32Array([0.1, 0.2, 0.2, 0.4, 0.4, 1]);
  expect(otsuThreshold(histogram(values, new Uint8Array([1, 1, 1, 1, 1, 0])))).toBeCloseTo(0.3, 2);
  expect(otsuThreshold(histogram(values))).toBeCloseTo(0.7, 2);
});

test("quantiles interpolate", () => {
  expect([median([4, 1, 3, 2]), quantile([50, 10, 30, 20, 40], 0.9)]).toEqual([2.5, 46]);
});
