import fc from "fast-check";
import { Matrix, solve } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { imageOf, maskOf } from "../../../test/support/frames.ts";
import { resident, withScratch } from "../../kernels/arena.ts";
import { differentiate } from "../../kernels/derivatives.ts";
import { squaredDistances } from "../image/distance.ts";
import { findPatches } from "../image/patches.ts";
import { seededRandom } from "../numeric/random.ts";
import { findEdges } from "./index.ts";
import { prattMerit } from "./merit.ts";
import { measureNoise } from "./noise.ts";
import { lssvmOperators, SOBEL } from "./operators.ts";
import { EDGE_METHODS, edgeSettings } from "./settings.ts";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const count = ({ values }) => values.filter(Boolean).length;

/** The fitted surface, from the SVM's bordered system rather than from the closed form. */
function fittedSurface(greys, { mix, degree, width, penalty }) {
  const points = greys.map((_, i) => [(i % 3) - 1, Math.floor(i / 3) - 1]);
  const kernel = ([x, y], [u, v]) =>
    mix * (x * u + y * v + 1) ** degree + (1 - mix) * Math.exp(-((Math.hypot(x - u, y - v) / width) ** 2));
  const rows = points.map((p, i) => [1, ...points.map((q, j) => kernel(p, q) + (i === j ? 1 / penalty : 0))]);
  const system = new Matrix([[0, ...greys.map(() => 1)], ...rows]);
  const [bias, ...alphas] = solve(system, Matrix.columnVector([0, ...greys])).to1DArray();
  return (x, y) => alphas.reduce((sum, alpha, i) => sum + alpha * kernel([x, y], points[i]), bias);
}

test("the operators match finite differences of the fitted surface", () => {
  const kernels = fc.record({
    mix: between(0, 1),
    degree: fc.integer({ min: 2, max: 6 }),
    width: between(0.7, 10),
    penalty: between(0.01, 1000),
  });
  const check = (greys, settings) => {
    const [f, h] = [fittedSurface(greys, settings), 1e-3];
    const expected = {
      x: (f(h, 0) - f(-h, 0)) / (2 * h),
      y: (f(0, h) - f(0, -h)) / (2 * h),
      xx: (f(h, 0) - 2 * f(0, 0) + f(-h, 0)) / h ** 2,
      xy: (f(h, h) - f(h, -h) - f(-h, h) + f(-h, -h)) / (4 * h ** 2),
      yy: (f(0, h) - 2 * f(0, 0) + f(0, -h)) / h ** 2,
    };
    for (const [name, mask] of Object.entries(lssvmOperators(settings))) {
      expect(mask.reduce((sum, weight, i) => sum + weight * greys[i], 0)).toBeCloseTo(expected[name], 4);
    }
  };
  fc.assert(fc.property(fc.array(between(0, 1), { minLength: 9, maxLength: 9 }), kernels, check), { seed: 1 });
});

test("the kernel applies the operators as they are written", () => {
  const random = seededRandom(1);
  const greys = Array.from({ length: 9 }, () => random.uniform());
  for (const operators of [SOBEL, lssvmOperators(edgeSettings.parse({}))]) {
    const [x, y, xx, xy, yy] = Object.values(operators).map((mask) =>
      mask.reduce((sum, weight, i) => sum + weight * greys[i], 0),
    );
    const across = (x * x * xx + 2 * x * y * xy + y * y * yy) / (x * x + y * y);
    withScratch(() => {
      const { slope, bend } = differentiate(resident(greys), 3, operators, 0.25);
      expect(slope[4]).toBeCloseTo(Math.hypot(x, y), 5);
      expect(bend[4]).toBeCloseTo(across + (xx + yy - across) / 4, 5);
    });
  }
});

function noisy(valueAt, noise, seed = 1) {
  const random = seededRandom(seed);
  return imageOf(128, 96, (x, y) => valueAt(x, y) + noise * random.normal());
}
const outside = (x, y) => Math.hypot(x - 60.3, y - 47.8) - 30;
const disc = (softness) => (x, y) => 1 / (1 + Math.exp(outside(x, y) / softness));

function expectCircle(edges, tolerance) {
  const misses = [...edges.values.keys()].filter((at) => edges.values[at]).map((at) => outside(at % 128, at >> 7));
  expect(Math.max(...misses.map(Math.abs))).toBeLessThan(tolerance);
  // A thin eight-connected circle has 4√2 pixels for each of its radius.
  expect(misses.length / (4 * Math.SQRT2 * 30)).toBeCloseTo(1, 1);
}

describe.each(EDGE_METHODS)("%s", (method) => {
  const settings = edgeSettings.parse({ method });

  test.each([
    [0.3, 0, 0.75],
    [0.3, 0.05, 1],
    [0.3, 0.3, 2],
    [3, 0.02, 2],
  ])("finds one thin circle of softness %d under noise of %d", (softness, noise, tolerance) => {
    const edges = findEdges(noisy(disc(softness), noise), settings);
    expectCircle(edges, tolerance);
    expect(findPatches(edges)).toHaveLength(1);
  });

  test.each([
    [1e-6, 0],
    [-400, 29_300],
    [1e30, 0],
  ])("does not mind a gain of %d and an offset of %d", (gain, offset) => {
    const frame = noisy(disc(0.3), 0.05);
    expectCircle(findEdges({ ...frame, values: frame.values.map((value) => gain * value + offset) }, settings), 1);
  });

  test("finds nothing in noise, on a ramp, or in a frame too small", () => {
    const frames = [noisy(() => 0, 1), noisy((x, y) => x + y / 3, 0.5), noisy((x) => x / 7, 0), noisy(() => 5, 0)];
    for (const frame of [...frames, imageOf(2, 9, (_, y) => y % 4)]) expect(count(findEdges(frame, settings))).toBe(0);
  });

  test("marks no edge around missing pixels", () => {
    const holed = noisy((x, y) => (x > 100 && y > 20 ? Number.NaN : disc(0.3)(x, y)), 0.05);
    expectCircle(findEdges(holed, settings), 1);
  });

  test("draws no ring around a stuck pixel", () => {
    const frame = noisy(disc(0.3), 0.05);
    frame.values[10 * 128 + 10] = 1000;
    expectCircle(findEdges(frame, settings), 1);
  });

  test("finds every bar of a dense pattern", () => {
    const bars = noisy((x) => 100 * ((x >> 3) % 2), 0);
    expect(findPatches(findEdges(bars, settings))).toHaveLength(15);
  });

  test("takes any small frame", () => {
    const sizes = fc.integer({ min: 1, max: 12 });
    const check = (width, height, seed) => {
      const random = seededRandom(seed);
      const frame = imageOf(width, height, () => [0, 1, 50, Number.NaN][random.index(4)]);
      const { values } = findEdges(frame, settings);
      expect(values.every((edge, at) => edge === 0 || (edge === 255 && frame.values[at] >= 0))).toBe(true);
    };
    fc.assert(fc.property(sizes, sizes, fc.integer(), check), { seed: 1, numRuns: 50 });
  });
});

test("the noise is measured beside an edge and a clipped area", () => {
  const frame = noisy((x, y) => 50 * disc(0.3)(x, y), 2);
  frame.values.fill(99, 0, 128 * 40);
  expect(measureNoise(frame) / 2).toBeCloseTo(1, 0.7);
});

test("Pratt's merit, worked by hand", () => {
  const ideal = maskOf("1...", "1...");
  expect(prattMerit(ideal, ideal)).toBe(1);
  expect(prattMerit(maskOf(".1..", "...1"), ideal)).toBeCloseTo((0.9 + 0.5) / 2);
  expect(prattMerit(maskOf("1...", "...."), ideal)).toBe(0.5);
  expect(prattMerit(maskOf("11..", "11.."), ideal)).toBeCloseTo(3.8 / 4);
  expect(prattMerit(ideal, maskOf("....", "...."))).toBe(0);
  expect(prattMerit(maskOf(".."), maskOf(".."))).toBe(1);
});

test("distances equal those of a search over every pixel", () => {
  const check = (cells) => {
    const set = [...cells.keys()].filter((at) => cells[at]);
    const apart = (a, b) => ((a % 8) - (b % 8)) ** 2 + ((a >> 3) - (b >> 3)) ** 2;
    const { values } = squaredDistances({ width: 8, height: 6, values: Uint8Array.from(cells) });
    expect([...values]).toEqual(cells.map((_, at) => Math.min(...set.map((other) => apart(at, other)))));
  };
  const cell = fc.nat(11).map((roll) => Number(roll === 5));
  fc.assert(fc.property(fc.array(cell, { minLength: 48, maxLength: 48 }), check), { seed: 1 });
});
