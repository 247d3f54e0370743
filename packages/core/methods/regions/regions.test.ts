import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { imageOf } from "../../../../test/support/frames.ts";
import { overlap } from "../../metrics.ts";
import { seededRandom } from "../../numeric/random.ts";
import { viewObjects } from "../../scene/object-view.ts";
import { coreSettings } from "../../settings.ts";
import { featuresStage, finishStage, runStages, solveStage, splitStage } from "../../stages.ts";

const [WIDTH, HEIGHT] = [161, 120];
const SEEDS = fc.integer({ min: 0, max: 1e6 });
const FEW = { seed: 1, numRuns: 6 };

const disc = (x, y, radius, warmth) => (i, j) => warmth / (1 + Math.exp(2.5 * (Math.hypot(i - x, j - y) - radius)));
const spot = (x, y, warmth) => (i, j) => warmth * Math.exp(-((i - x) ** 2 + (j - y) ** 2) / 4);
const ramp = (i, j) => 0.2 * i + 0.1 * j;

function frameOf(parts, { seed = 1, noise = 1, width = WIDTH, height = HEIGHT } = {}) {
  const random = seededRandom(seed);
  return imageOf(width, height, (x, y) => parts.reduce((sum, part) => sum + part(x, y), 100 + noise * random.normal()));
}

const run = (frame, scene, more = {}) => runStages(frame, coreSettings.parse({ scene, method: "regions", ...more }));
const centres = ({ targets }) => targets.map(({ centroid }) => centroid.map(Math.round)).sort((a, b) => a[0] - b[0]);
const mapped = (frame, change) => ({ ...frame, values: frame.values.map(change) });
const flipped = ({ width, height, values }) => imageOf(width, height, (x, y) => values[y * width + width - 1 - x]);
const turned = ({ width, height, values }) => imageOf(height, width, (x, y) => values[(height - 1 - x) * width + y]);

describe.each([
  { scene: "object", target: disc(60, 50, 20, 80) },
  { scene: "spot", target: spot(60, 50, 80) },
])("the $scene scene", ({ scene, target }) => {
  test("is recognised, with its target warm or cold", () => {
    for (const [polarity, sign] of [
      ["warm", 1],
      ["cold", -1],
    ] as const) {
      const frame = mapped(frameOf([ramp, target]), (value) => sign * value);
      expect(viewObjects(frame, "auto", "auto")).toMatchObject({ scene, polarity });
      const found = run(frame, scene);
      expect(centres(found)).toEqual([[60, 50]]);
      expect(found.targets[0].polarity).toBe(polarity);
    }
  });

  test("obeys a forced polarity", () => {
    expect(run(frameOf([target]), scene, { polarity: "cold" }).targets).toEqual([]);
  });

  test("is empty for noise, ramps and stuck pixels", () => {
    const stuck = (x, y) => (x === 40 && y === 30 ? 5000 : 0);
    for (const parts of [[ramp], [stuck], [ramp, stuck]]) {
      expect(run(frameOf(parts, { noise: 0 }), scene).targets).toEqual([]);
    }
    fc.assert(
      fc.property(SEEDS, fc.subarray([ramp, stuck]), (seed, parts) => {
        expect(run(frameOf(parts, { seed }), scene).targets).toEqual([]);
      }),
      { ...FEW, numRuns: 20 },
    );
  });

  test("finds its target beside a stuck pixel that sets the frame's range", () => {
    expect(centres(run(frameOf([target, (x, y) => (x === 9 && y === 9 ? 60_000 : 0)]), scene))).toEqual([[60, 50]]);
  });

  test("makes no target of missing pixels or of their border", () => {
    fc.assert(
      fc.property(SEEDS, fc.integer({ min: 2, max: 60 }), fc.boolean(), (seed, side, outside) => {
        const hole = (x, y) => (Math.hypot(x - 110, y - 60) < side !== outside ? Number.NaN : 0);
        expect(run(frameOf([ramp, hole], { seed }), scene).targets).toEqual([]);
      }),
      { ...FEW, numRuns: 20 },
    );
    const { mask } = run(frameOf([target, (x) => (x === 61 ? Number.NaN : 0)]), scene);
    expect([59, 60, 61, 62].map((x) => mask.values[50 * WIDTH + x])).toEqual([255, 255, 0, 255]);
  });

  test("gives the same mask in any unit, flipped or turned", () => {
    fc.assert(
      fc.property(SEEDS, (seed) => {
        const frame = frameOf([ramp, target], { seed, noise: 2 });
        const { mask } = run(frame, scene);
        expect(
          run(
            mapped(frame, (value) => 1.8 * value + 32),
            scene,
          ).mask,
        ).toEqual(mask);
        for (const move of [flipped, turned]) {
          expect(overlap(run(move(frame), scene).mask, move(mask) as never).iou).toBeGreaterThan(0.99);
        }
      }),
      FEW,
    );
  });

  test("copes with frames too small to hold anything", () => {
    for (const [width, height] of [
      [2, 1],
      [1, 9],
      [3, 3],
      [300, 2],
    ]) {
      expect(run(frameOf([], { width, height }), scene).targets).toEqual([]);
    }
  });

  test("passes plain data between stages, and changes none of it", () => {
    const frame = frameOf([ramp, target]);
    const settings = coreSettings.parse({ scene });
    const split = splitStage(frame, settings);
    const features = featuresStage(split, settings);
    const solution = solveStage(features, settings);
    const copies = structuredClone({ split, features, solution });
    expect(finishStage(frame, split, solution, settings)).toEqual(
      finishStage(frame, copies.split, copies.solution, settings),
    );
    expect({ split, features, solution }).toEqual(copies);
    expect(features).toEqual(featuresStage(split, settings));
    expect(split).toEqual(splitStage(frame, settings));
  });
});

describe("objects", () => {
  const truthOf = (shape, size = {}) =>
    mapped(frameOf([shape], { noise: 0, ...size }), (value) => Number(value > 100.5));

  test("takes the whole body, not its hottest part", () => {
    const { mask } = run(frameOf([ramp, disc(80, 60, 35, 50), disc(80, 45, 9, 100)]), "object");
    expect(overlap(mask, truthOf(disc(80, 60, 35, 1))).iou).toBeGreaterThan(0.95);
  });

  test("are found under noise half as strong as they are", () => {
    const { mask } = run(frameOf([disc(80, 60, 30, 40)], { noise: 20 }), "object");
    expect(overlap(mask, truthOf(disc(80, 60, 30, 1))).iou).toBeGreaterThan(0.85);
  });

  test("are all kept where each is plain, however they differ", () => {
    const frame = frameOf([disc(40, 60, 28, 100), disc(100, 30, 7, 60), disc(130, 90, 12, 35)]);
    expect(centres(run(frame, "object"))).toEqual([
      [40, 60],
      [100, 30],
      [130, 90],
    ]);
  });

  test("a range of areas picks the part within it", () => {
    const frame = frameOf([disc(80, 60, 35, 50), disc(80, 45, 9, 100)]);
    expect(centres(run(frame, "object", { targets: { maxArea: 500 } }))).toEqual([[80, 45]]);
  });

  test("a small greatest area finds what a large frame's usual grid would lose", () => {
    const frame = frameOf([disc(700, 300, 3.5, 80), disc(300, 500, 150, 80)], { width: 1000, height: 800 });
    expect(centres(run(frame, "object", { targets: { maxArea: 100 } }))).toEqual([[700, 300]]);
  });

  test("a least contrast is in the frame's unit", () => {
    const frame = frameOf([disc(40, 60, 28, 30), disc(120, 60, 10, 60)]);
    expect(centres(run(frame, "object", { targets: { minContrast: 40 } }))).toEqual([[120, 60]]);
  });
});

describe("spots", () => {
  test("are told from a brighter edge and line", () => {
    const clutter = (x, y) => (x > 110 ? 150 : 0) + 150 * Math.exp(-((y - 90 - x / 10) ** 2) / 3);
    expect(centres(run(frameOf([clutter, spot(30, 30, 30), spot(70, 40, 40)]), "spot"))).toEqual([
      [30, 30],
      [70, 40],
    ]);
  });

  test("a range of areas picks the spots within it", () => {
    const frame = frameOf([spot(30, 30, 200), disc(100, 60, 16, 40)]);
    expect(centres(run(frame, "spot", { targets: { minArea: 400 } }))).toEqual([[100, 60]]);
    expect(centres(run(frame, "spot", { targets: { maxArea: 100 } }))).toEqual([[30, 30]]);
  });
});
