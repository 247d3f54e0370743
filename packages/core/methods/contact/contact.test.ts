import { expect, test } from "vitest";
import { imageOf } from "../../../../test/support/frames.ts";
import { scratchFloats, withScratch } from "../../../kernels/arena.ts";
import { blur } from "../../image/blur.ts";
import { overlap } from "../../metrics.ts";
import { minimise } from "../../numeric/lbfgs.ts";
import { seededRandom } from "../../numeric/random.ts";
import { mean } from "../../numeric/statistics.ts";
import { coreSettings } from "../../settings.ts";
import { simulateTrace, type TraceRecipe } from "../../simulate/index.ts";
import { featuresStage, runStages, splitStage } from "../../stages.ts";
import { tapsOfVariance } from "./diffusion.ts";
import type { Grid } from "./features.ts";
import { ContactModel } from "./model.ts";

const defaults = coreSettings.parse({});
const fitsOf = (extraction) => extraction.diagnostics.fits;

test("L-BFGS finds the foot of Rosenbrock's valley", () => {
  withScratch(() => {
    const point = scratchFloats(2).fill(-1);
    const valley = ([x, y], gradient) => {
      gradient.set([2 * (x - 1) - 400 * x * (y - x * x), 200 * (y - x * x)]);
      return (1 - x) ** 2 + 100 * (y - x * x) ** 2;
    };
    minimise(valley as never, point, { steps: 200, leastGain: 1e-12 });
    expect([...point]).toEqual([expect.closeTo(1, 3), expect.closeTo(1, 3)]);
  });
});

test.each([0, 0.3, 0.79, 0.81, 4])("the taps of variance %d sum to one and have that variance", (variance) => {
  const taps = tapsOfVariance(variance);
  expect(2 * taps.reduce((a, b) => a + b) - taps[0]).toBeCloseTo(1, 9);
  expect(Math.abs(taps.reduce((sum, tap, k) => sum + 2 * tap * k * k, 0) - variance)).toBeLessThanOrEqual(
    0.005 * variance,
  );
});

test("the energy's gradient matches finite differences, for the level, the pressure and each scalar", () => {
  const { frame } = simulateTrace({ age: 120, situation: "cut", seed: 2 });
  const [grid] = featuresStage(splitStage(frame, defaults), defaults).data as Grid[];
  withScratch(() => {
    const model = new ContactModel(grid);
    model.well = 2;
    const random = seededRandom(1);
    const [point, gradient, moved, unused] = [0, 1, 2, 3].map(() => scratchFloats(model.size));
    point.set(point.map((_, k) => (k < model.size - 5 ? 0.5 * random.normal() : 2)));
    model.energy(point, gradient);
    const cells = grid.data.length;
    const parts = [
      [0, cells],
      [cells, model.size - 5],
      ...[5, 4, 3, 2, 1].map((k) => [model.size - k, model.size - k + 1]),
    ];
    for (const [from, to] of parts) {
      const slope = Math.hypot(...gradient.subarray(from, to));
      const energyAt = (step) => {
        moved.set(point.map((value, k) => value + (k >= from && k < to ? (step * gradient[k]) / slope : 0)));
        return model.energy(moved, unused);
      };
      // The blur's three derivatives come from the heat equation, which the grid follows only roughly.
      const ofBlur = from >= model.size - 4 && to < model.size;
      expect(Math.abs((energyAt(0.1) - energyAt(-0.1)) / 0.2 / slope - 1)).toBeLessThan(ofBlur ? 0.2 : 0.002);
    }
  });
});

test("a blurred shape comes back sharp, with the blur that was put on it", () => {
  const shape = imageOf(200, 150, (x, y) =>
    Number(Math.hypot(x - 80, y - 75) < 30 || (x > 80 && x < 160 && Math.abs(y - 75) < 8)),
  );
  const random = seededRandom(1);
  const frame = { ...shape, values: blur(shape, 5, 4).values.map((value) => 20 + value + 0.01 * random.normal()) };
  const found = runStages(frame, defaults);
  expect(overlap(found.mask, shape as never).iou).toBeGreaterThan(0.97);
  expect(fitsOf(found)).toMatchObject([
    { blur: expect.closeTo(4.5, 0), anisotropy: expect.closeTo(1.25, 0.7), sure: true },
  ]);
});

test.each<[TraceRecipe, number]>([
  [{ age: 1 }, 0.99],
  [{ age: 120 }, 0.96],
  [{ age: 240, polarity: "cold" }, 0.93],
  [{ situation: "cut" }, 0.96],
  [{ situation: "close" }, 0.96],
  [{ situation: "pair" }, 0.97],
  [{ situation: "table" }, 0.97],
  [{ situation: "grain" }, 0.95],
])("hands and feet of kind %j score at least %d", (recipe, bound) => {
  const scores = (["hand", "foot", "hand", "palm"] as const).map((shape, seed) => {
    const { frame, truth } = simulateTrace({ ...recipe, shape, seed: 100 + seed });
    return overlap(runStages(frame, defaults).mask, truth).iou;
  });
  expect(mean(scores)).toBeGreaterThan(bound);
});

test("a faint, old, cold trace is found beside a strong, fresh, warm one, each with its own blur", () => {
  const disc = (centre) => imageOf(240, 120, (x, y) => Number(Math.hypot(x - centre, y - 60) < 22));
  const [warm, cold] = [blur(disc(70), 1.5).values, blur(disc(170), 4).values];
  const random = seededRandom(2);
  const frame = imageOf(240, 120, (x, y) => 20 + 5 * warm[y * 240 + x] - cold[y * 240 + x] + 0.02 * random.normal());
  const found = runStages(frame, defaults);
  const targets = found.targets.toSorted((a, b) => a.centroid[0] - b.centroid[0]);
  expect(targets.map(({ polarity }) => polarity)).toEqual(["warm", "cold"]);
  for (const { area } of targets) expect(area / (Math.PI * 22 ** 2)).toBeCloseTo(1, 1);
  expect(fitsOf(found).map((fit) => fit.blur)).toEqual([expect.closeTo(1.5, 0), expect.closeTo(4, 0)]);
  expect(runStages(frame, coreSettings.parse({ polarity: "cold" })).targets).toMatchObject([{ polarity: "cold" }]);
});

test("old fingertips are marked as a guess", () => {
  expect(fitsOf(runStages(simulateTrace({ shape: "presses", age: 240 }).frame, defaults))[0].sure).toBe(false);
});
