import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { discFrame, imageOf } from "../../../test/support/frames.ts";
import { blendWithNeighbours } from "../image/blend-neighbours.ts";
import { maskAbove } from "../image/threshold.ts";
import { overlap } from "../metrics.ts";
import { seededRandom } from "../numeric/random.ts";
import { coreSettings } from "../settings.ts";
import { featuresStage, finishStage, runStages, solveStage, splitStage } from "../stages.ts";

const CLUSTERING = ["scc", "kmeans", "fcm", "kfcm", "sfcm"];
const NETWORKS = ["agk-pcnn", "scm", "pso-pcnn", "hho-pcnn", "ga-pcnn"];
const DISC = maskAbove(discFrame({ noise: 0 }), 29_500);

const settingsOf = (method, more = {}) => coreSettings.parse({ scene: "object", polarity: "warm", method, ...more });
const run = (frame, method, more = {}) => runStages(frame, settingsOf(method, more));
const iou = (frame, method, more = {}) => overlap(run(frame, method, more).mask, DISC).iou;

describe.each([...CLUSTERING, ...NETWORKS, "gaussian-otsu", "adaptive"])("%s", (method) => {
  test("finds a warm disc, and a cold one", () => {
    const least = method === "adaptive" ? 0.7 : 0.85;
    expect(iou(discFrame(), method)).toBeGreaterThan(least);
    expect(iou(discFrame({ warmth: -400 }), method, { polarity: "cold" })).toBeGreaterThan(least);
  });

  test("gives the same from copies of each stage's data, and changes none of it", () => {
    const [frame, settings] = [discFrame({ noise: 30 }), settingsOf(method)];
    const split = structuredClone(splitStage(frame, settings));
    const features = structuredClone(featuresStage(split, settings));
    const solution = structuredClone(solveStage(features, settings));
    expect(finishStage(frame, split, solution, settings)).toEqual(runStages(frame, settings));
    const fresh = splitStage(frame, settings);
    expect(split).toEqual(fresh);
    expect(features).toEqual(featuresStage(fresh, settings));
    expect(solution).toEqual(solveStage(featuresStage(fresh, settings), settings));
  });

  test("is not moved by what lies in an ignored area", () => {
    const frame = discFrame();
    frame.values.fill(40_000, 0, 10 * frame.width);
    const ignore = [
      [
        [0, 0],
        [96, 0],
        [96, 10],
        [0, 10],
      ],
    ];
    expect(iou(frame, method, { targets: { ignore } })).toBeCloseTo(iou(discFrame(), method), 1);
  });

  test("finds nothing in a constant frame, and copes with frames smaller than a patch", () => {
    expect(
      run(
        imageOf(9, 9, () => 7),
        method,
      ).targets,
    ).toEqual([]);
    const side = fc.integer({ min: 1, max: 4 });
    fc.assert(
      fc.property(side, side, fc.nat(), (width, height, seed) => {
        const random = seededRandom(seed);
        const { mask, diagnostics } = run(
          imageOf(width, height, () => [0, 1, 9, Number.NaN][random.index(4)]),
          method,
        );
        expect(mask).toMatchObject({ width, height });
        expect(JSON.parse(JSON.stringify(diagnostics))).toEqual(diagnostics);
      }),
      { seed: 1, numRuns: 12 },
    );
  });
});

describe.each(CLUSTERING)("the labels of %s", (method) => {
  const bands = imageOf(90, 30, (x) => [0, 70, 100][Math.floor(x / 30)]);
  const middles = ({ values }) => [15, 45, 75].map((x) => values[15 * 90 + x]);

  test("count from the darkest class, and those above Otsu's threshold are the target", () => {
    const { labels, mask } = run(bands, method, { [method]: { classes: 3 } });
    expect(middles(labels)).toEqual([1, 2, 3]);
    expect(middles(mask)).toEqual([0, 255, 255]);
  });

  test("are fewer than the classes when the grey levels are", () => {
    const { labels, mask, diagnostics } = run(bands, method, { [method]: { classes: 60 } });
    expect(middles(mask)).toEqual([0, 255, 255]);
    expect(Math.max(...labels.values)).toBe(diagnostics.classMeans.length);
    expect(diagnostics.classMeans.length).toBeLessThan(20);
  });

  test("are 0 where a pixel is missing", () => {
    const holed = { ...bands, values: bands.values.with(15 * 90 + 75, Number.NaN) };
    expect(middles(run(holed, method).labels)).toEqual([1, 2, 0]);
  });
});

test("in heavy noise the papers' methods hold, and the spatial term is part of why", () => {
  const frame = discFrame({ noise: 200 });
  for (const method of ["otsu", "fcm"]) expect(iou(frame, method)).toBeLessThan(0.4);
  for (const method of ["scc", "agk-pcnn"]) expect(iou(frame, method)).toBeGreaterThan(0.8);
  expect(iou(frame, "scc")).toBeGreaterThan(iou(frame, "scc", { scc: { spatialWeight: 0 } }) + 0.03);
});

test.each(["scc", "agk-pcnn"])("%s finds a target of under a hundredth of a noisy frame", (method) => {
  const size = { width: 320, height: 240 };
  const truth = maskAbove(discFrame({ ...size, noise: 0 }), 29_500);
  expect(overlap(run(discFrame({ ...size, noise: 50 }), method).mask, truth).iou).toBeGreaterThan(0.8);
});

test("agk-pcnn records the parameters that it found, within their ranges", () => {
  const { diagnostics } = run(discFrame(), "agk-pcnn", { "agk-pcnn": { beta: [0.3, 0.3], sigma: [1, 1.1] } });
  expect(Object.keys(diagnostics)).toEqual(["beta", "alphaE", "vE", "sigma", "lambda", "step", "fitness"]);
  expect(diagnostics).toMatchObject({ beta: 0.3, sigma: expect.toSatisfy((sigma) => sigma >= 1 && sigma <= 1.1) });
  expect(() => settingsOf("agk-pcnn", { "agk-pcnn": { beta: [1, 0] } })).toThrow("lower bound must come first");
});

test("a pixel is blended with the mean of its eight neighbours", () => {
  const image = imageOf(3, 3, (x, y) => (x === 1 && y === 1 ? 10 : 5 * x));
  expect(blendWithNeighbours(image, image, 4).values[4]).toBeCloseTo((10 + 4 * 5) / 5, 5);
});
