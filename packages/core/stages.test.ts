import fc from "fast-check";
import { expect, test } from "vitest";
import { imageOf } from "../../test/support/frames.ts";
import { METHOD_NAMES } from "./methods/index.ts";
import { overlap } from "./metrics.ts";
import { seededRandom } from "./numeric/random.ts";
import { coreSettings } from "./settings.ts";
import { simulateTrace } from "./simulate/index.ts";
import { featuresStage, finishStage, runStages, solveStage, splitStage } from "./stages.ts";

const defaults = coreSettings.parse({});
const traces = fc
  .record({
    seed: fc.nat(),
    shape: fc.constantFrom("hand", "foot", "spanner", "palm"),
    age: fc.constantFrom(1, 60, 120),
  })
  .map((recipe) => simulateTrace({ ...recipe, width: 200, height: 150 }).frame);
const mapped = (image, change) => ({ ...image, values: image.values.map(change) });
const check = <T>(property: fc.IProperty<T>, numRuns) => fc.assert(property, { seed: 1, numRuns, endOnFailure: true });

/** One of the eight flips and quarter turns. */
function turned({ width, height, values }, way) {
  const [flipX, flipY, swap] = [way & 1, way & 2, way & 4];
  const at = (x, y) => values[(flipY ? height - 1 - y : y) * width + (flipX ? width - 1 - x : x)];
  return swap ? imageOf(height, width, (x, y) => at(y, x)) : imageOf(width, height, at);
}

test("flipping or turning a trace does the same to its mask, to an IoU of 0.97", () => {
  const property = fc.property(traces, fc.integer({ min: 1, max: 7 }), (frame, way) => {
    const expected = turned(runStages(frame, defaults).mask, way);
    expect(overlap(runStages(turned(frame, way), defaults).mask, expected as never).iou).toBeGreaterThan(0.97);
  });
  check(property, 25);
});

test("a change of unit or offset changes nothing but rounding, and a change of sign only the polarity", () => {
  const units = fc.constantFrom([0.01, -273.15], [1e-9, 0], [1e12, 5e15], [1, -29_000], [-1, 0]);
  const property = fc.property(traces, units, (frame, [scale, offset]) => {
    const [plain, scaled] = [frame, mapped(frame, (value) => scale * value + offset)].map((each) =>
      runStages(each, defaults),
    );
    expect(overlap(scaled.mask, plain.mask).iou).toBeGreaterThan(0.985);
    expect(scaled.targets[0].polarity).toBe(scale > 0 ? "warm" : "cold");
    expect(scaled.targets[0].delta / plain.targets[0].delta / scale).toBeCloseTo(1, 1);
  });
  check(property, 20);
});

test("counts that are scaled and shifted without rounding give the very same mask", () => {
  const property = fc.property(traces, (frame) => {
    const shifted = mapped(frame, (value) => 3 * value - 80_000);
    expect(overlap(runStages(shifted, defaults).mask, runStages(frame, defaults).mask).iou).toBe(1);
  });
  check(property, 5);
});

test("pure noise and smooth ramps are empty", () => {
  const side = fc.integer({ min: 1, max: 200 });
  const slope = fc.constantFrom(0, 0.01, -1, 3);
  const property = fc.property(
    fc.nat(),
    side,
    side,
    slope,
    slope,
    fc.constantFrom(0, 1),
    (seed, width, height, dx, dy, noise) => {
      const random = seededRandom(seed);
      const frame = imageOf(width, height, (x, y) => 20 + dx * x + dy * y + noise * random.normal());
      expect(runStages(frame, defaults).targets.length).toBe(0);
    },
  );
  check(property, 80);
});

test("ramps and bowls are empty in every scene, however steep, and when rounded to a few levels", () => {
  const shapes = [(u) => u, (u, v) => 0.6 * u + 0.4 * v, (u, v) => 2 * ((u - 0.4) ** 2 + (v - 0.5) ** 2)];
  const [levels, scenes] = [fc.constantFrom(5, 12, 40, 255, -5000), fc.constantFrom("auto", "trace", "object", "spot")];
  const property = fc.property(fc.constantFrom(...shapes), levels, scenes, (shape, count, scene) => {
    const frame = imageOf(160, 120, (x, y) => Math.round(count * shape(x / 160, y / 120)));
    expect(runStages(frame, coreSettings.parse({ scene })).targets.length).toBe(0);
  });
  check(property, 60);
});

test("missing pixels are never target, and the rest of the trace is still found", () => {
  const property = fc.property(traces, fc.nat(140), fc.nat(), (frame, left, seed) => {
    const random = seededRandom(seed);
    const inHole = (at) => at % 200 >= left && at % 200 < left + 12;
    const holed = mapped(frame, (value, at) => (inHole(at) || random.uniform() < 0.02 ? Number.NaN : value));
    const { mask, targets } = runStages(holed, defaults);
    expect(mask.values.some((value, at) => value && Number.isNaN(holed.values[at]))).toBe(false);
    const expected = mapped(runStages(frame, defaults).mask, (value, at) =>
      Number.isNaN(holed.values[at]) ? 0 : value,
    );
    expect(overlap(mask, expected).iou).toBeGreaterThan(0.88);
    expect(JSON.stringify(targets)).not.toContain("null");
  });
  check(property, 15);
});

test("polygons say where to look and what to ignore", () => {
  const { frame } = simulateTrace({ situation: "pair", seed: 3 });
  const leftHalf = [
    [0, 0],
    [160, 0],
    [160, 240],
    [0, 240],
  ];
  const sides = (targets) =>
    runStages(frame, coreSettings.parse({ targets })).targets.map(({ centroid }) => centroid[0] < 160);
  expect([sides({}).length, sides({ within: [leftHalf] }), sides({ ignore: [leftHalf] })]).toEqual([
    2,
    [true],
    [false],
  ]);
});

test.each(METHOD_NAMES)("%s gives the same result from copies of its stages' outputs", (method) => {
  const { frame } = simulateTrace({ width: 96, height: 72, age: 20 });
  const settings = coreSettings.parse({ method });
  const split = splitStage(frame, settings);
  const features = featuresStage(structuredClone(split), settings);
  const solution = solveStage(structuredClone(features), settings);
  const staged = finishStage(frame, structuredClone(split), structuredClone(solution), settings);
  expect(JSON.stringify(staged)).toBe(JSON.stringify(runStages(frame, settings)));
});

test.each(["contact", "regions", "mrmkl", "otsu"])("%s copes with any small frame in any scene", (method) => {
  const side = fc.integer({ min: 1, max: 24 });
  const cell = fc.constantFrom(0, 0, 0, 0, 1, 200, Number.NaN);
  const scene = fc.constantFrom("auto", "trace", "object", "spot");
  const property = fc.property(
    side,
    side,
    fc.array(cell, { minLength: 1, maxLength: 60 }),
    scene,
    (width, height, cells, chosen) => {
      const frame = imageOf(width, height, (x, y) => cells[((y >> 1) * width + (x >> 1)) % cells.length]);
      const { mask, targets, diagnostics } = runStages(frame, coreSettings.parse({ method, scene: chosen }));
      expect(mask.values.filter(Boolean).length).toBe(targets.reduce((sum, { area }) => sum + area, 0));
      expect(JSON.stringify([targets, diagnostics])).not.toContain("null");
    },
  );
  check(property, 150);
});
