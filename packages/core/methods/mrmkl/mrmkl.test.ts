import fc from "fast-check";
import { inverse, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { imageOf } from "../../../../test/support/frames.ts";
import { withScratch } from "../../../kernels/arena.ts";
import { overlap } from "../../metrics.ts";
import { seededRandom } from "../../numeric/random.ts";
import { coreSettings } from "../../settings.ts";
import { simulateTrace } from "../../simulate/index.ts";
import { featuresStage, runStages, splitStage } from "../../stages.ts";
import { FEATURES, neighbourhoods, type Sample } from "./features.ts";
import { bestCut } from "./finish.ts";
import { positionGraph } from "./graph.ts";
import { LaplacianSvm } from "./laplacian-svm.ts";
import { solveDual } from "./smo.ts";
import { fitLaplacianSvm } from "./solve.ts";
import type { Regions } from "./split.ts";

const beyondRim = (x, y) => Math.hypot(x - 31.5, y - 31.5) - 18;

function noisyDisc(seed, noise = 0.06) {
  const random = seededRandom(seed);
  return imageOf(64, 64, (x, y) => 1 / (1 + Math.exp(beyondRim(x, y) / 3)) + noise * random.normal());
}

const settingsWith = (mrmkl, seed = 0) =>
  coreSettings.parse({ scene: "object", polarity: "warm", method: "mrmkl", seed, mrmkl });

function sampleOf(seed, own) {
  const settings = settingsWith({ labelled: 10, unlabelled: 15, ...own }, seed);
  return {
    sample: featuresStage(splitStage(noisyDisc(seed), settings), settings).data as Sample,
    settings: settings.mrmkl,
  };
}

test("a neighbourhood is nine greys, their mean and variance, x and y", () => {
  const image = imageOf(4, 3, (x, y) => 4 * y + x);
  expect([...neighbourhoods(image, [6])]).toEqual([1, 2, 3, 5, 6, 7, 9, 10, 11, 6, Math.fround(102 / 9), 2, 1]);
});

test("pixels are joined where either is the other's nearest", () => {
  const features = neighbourhoods(
    imageOf(20, 1, () => 0),
    [0, 1, 3, 10],
  );
  expect(positionGraph(features, 1).map((joined) => joined.toSorted((a, b) => a - b))).toEqual([
    [1],
    [0, 2],
    [1, 3],
    [2],
  ]);
});

test("the final threshold disagrees with the fewest labels", () => {
  expect(bestCut([7, 1, 2, 3, 4, 5, 6], new Uint8Array([1, 0, 1, 0, 0, 1, 1]), 0, 8)).toBe(4.5);
});

test("problem A agrees with the paper's matrices, formed in double precision", () => {
  const { sample, settings } = sampleOf(3, {
    greyWidths: [0.1, 0.5],
    varianceWidths: [0.01],
    intrinsic: 0.5,
    ambient: 2,
  });
  const weights = new Float64Array([0.2, 0.5, 0.3]);
  const [n, l] = [sample.features.length / FEATURES, sample.labels.length];
  const rows = Matrix.from1DArray(n, FEATURES, sample.features).to2DArray();
  const gaussian = (u, v, width) =>
    Math.exp(-u.reduce((sum, value, k) => sum + (value - v[k]) ** 2, 0) / (2 * width ** 2));
  const greys = (u, v, width) => gaussian(u.slice(0, 10), v, width);
  const K = new Matrix(
    rows.map((u) =>
      rows.map((v) => 0.2 * greys(u, v, 0.1) + 0.5 * greys(u, v, 0.5) + 0.3 * gaussian([u[10]], [v[10]], 0.01)),
    ),
  );
  const W = new Matrix(
    positionGraph(sample.features, 6).map((joined) => rows.map((_, j) => Number(joined.includes(j)))),
  );
  const L = Matrix.diag(W.sum("row")).sub(W);
  const QJ = inverse(Matrix.eye(n, n, 2).add(L.mmul(K).mul(0.5))).mmul(Matrix.eye(n, l));
  const dual = solveDual(new Float32Array(Matrix.eye(l, n).mmul(K).mmul(QJ).to1DArray()), sample.labels, 100);
  const alpha = QJ.mmul(Matrix.columnVector([...dual.beta].map((beta, i) => beta * sample.labels[i])));

  const fit = withScratch(() => new LaplacianSvm(sample, settings).fit(weights));
  expect(fit.value / dual.value).toBeCloseTo(1, 4);
  expect(
    Matrix.columnVector([...fit.alpha])
      .sub(alpha)
      .norm() / alpha.norm(),
  ).toBeLessThan(0.005);
});

test.each([0, 0.01, 1])("the gradient matches finite differences at γ_I = %d", (intrinsic) => {
  const { sample, settings } = sampleOf(5, {
    greyWidths: [0.05, 0.3, 1],
    varianceWidths: [0.01],
    intrinsic,
    ambient: 2,
  });
  withScratch(() => {
    const svm = new LaplacianSvm(sample, settings);
    const weights = new Float64Array(4).fill(0.25);
    const gradient = svm.gradient(svm.fit(weights));
    const steepest = Math.max(...gradient.map(Math.abs));
    gradient.forEach((slope, m) => {
      const difference = (svm.fit(weights.with(m, 0.26)).value - svm.fit(weights.with(m, 0.24)).value) / 0.02;
      expect(Math.abs(difference - slope)).toBeLessThan(0.01 * steepest);
    });
  });
});

test("the objective never rises, the weights stay on the simplex, and the gap closes", () => {
  const property = fc.property(fc.nat(1000), fc.constantFrom(0, 0.01, 1), (seed, intrinsic) => {
    const { sample, settings } = sampleOf(seed, { intrinsic, rounds: 300 });
    const { objective, weights, gap } = fitLaplacianSvm(sample, settings)!;
    expect(objective).toEqual(objective.toSorted((a, b) => b - a));
    expect(objective.length).toBeGreaterThan(2);
    expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
    expect(weights.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
    expect(gap).toBeLessThan(0.01);
  });
  fc.assert(property, { seed: 3, numRuns: 10 });
});

test("the graph term cleans up the labels of a noisy band at γ_I = 1", () => {
  const errorRate = (intrinsic) => {
    let [wrong, band] = [0, 0];
    for (let seed = 0; seed < 6; seed++) {
      const settings = settingsWith({ procedure: "printed", output: "labels", intrinsic }, seed);
      const frame = noisyDisc(seed, 0.12);
      const { image, low, high } = splitStage(frame, settings).data as Regions;
      runStages(frame, settings).mask.values.forEach((label, at) => {
        if (image.values[at] < low || image.values[at] > high) return;
        band++;
        if (label > 0 !== beyondRim(at % 64, at >> 6) < 0) wrong++;
      });
    }
    return wrong / band;
  };
  expect(errorRate(0)).toBeGreaterThan(0.19);
  expect(errorRate(1)).toBeLessThan(0.135);
});

test.each(["warm", "cold"] as const)("it finds a %s print and records how", (polarity) => {
  const { frame, truth } = simulateTrace({ age: 1, polarity, seed: 4 });
  const { mask, targets, diagnostics } = runStages(frame, coreSettings.parse({ method: "mrmkl" }));
  expect(overlap(mask, truth).iou).toBeGreaterThan(0.93);
  expect(targets.map((target) => target.polarity)).toEqual([polarity]);
  expect(diagnostics.kernelWeights).toHaveLength(30);
  expect(diagnostics).toMatchObject({
    converged: true,
    rounds: expect.any(Number),
    thresholds: { final: expect.any(Number) },
  });
});

test("a two-level frame has no band, and is cut in the middle", () => {
  const frame = imageOf(12, 12, (x, y) => Number(x > 3 && x < 8 && y > 3 && y < 8));
  expect(runStages(frame, settingsWith({ procedure: "printed" })).targets).toMatchObject([
    { area: 16, bbox: [4, 4, 4, 4] },
  ]);
});
