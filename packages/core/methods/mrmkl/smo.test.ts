import fc from "fast-check";
import { solveQP } from "quadprog";
import { expect, test } from "vitest";
import { seededRandom } from "../../numeric/random.ts";
import { solveDual } from "./smo.ts";

function problem(seed, size) {
  const random = seededRandom(seed);
  const labels = Int8Array.from({ length: size }, (_, i) => (i % 2 ? 1 : -1));
  const points = Array.from(labels, (label) => [0.6 * label + random.normal(), random.normal()]);
  const entry = (i, j) =>
    Math.exp(-((points[i][0] - points[j][0]) ** 2) - (points[i][1] - points[j][1]) ** 2) + (i === j ? 0.01 : 0);
  return {
    labels,
    gram: Float32Array.from({ length: size * size }, (_, at) => entry(at % size, Math.floor(at / size))),
  };
}

const problems = fc.tuple(fc.nat(), fc.integer({ min: 2, max: 24 }), fc.constantFrom(0.1, 1, 100));

test("two points: the margin is as worked by hand", () => {
  const { beta, bias, value } = solveDual(new Float32Array([0, 0, 0, 4]), new Int8Array([-1, 1]), 100);
  expect([...beta, bias, value]).toEqual([0.5, 0.5, -1, 0.5]);
});

test("the solution meets the KKT conditions", () => {
  const property = fc.property(problems, ([seed, size, cost]) => {
    const { gram, labels } = problem(seed, size);
    const { beta, bias } = solveDual(gram, labels, cost);
    expect(beta.reduce((sum, b, i) => sum + b * labels[i], 0)).toBeCloseTo(0, 9);
    labels.forEach((label, i) => {
      const margin = label * beta.reduce((sum, b, j) => sum + b * labels[j] * gram[i * size + j], bias);
      expect(Math.min(beta[i], cost - beta[i])).toBeGreaterThan(-1e-12);
      if (beta[i] < cost - 1e-9) expect(margin).toBeGreaterThan(1 - 1e-3);
      if (beta[i] > 1e-9) expect(margin).toBeLessThan(1 + 1e-3);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("the optimum is the one that quadprog's active-set method finds", () => {
  const property = fc.property(problems, ([seed, size, cost]) => {
    const { gram, labels } = problem(seed, size);
    // quadprog counts from 1. Its constraints are Σβy = 0, then β ≥ 0, then −β ≥ −cost.
    const from1 = (length, at) => [undefined, ...Array.from({ length }, (_, i) => at(i))];
    const quadratic = from1(size, (i) => from1(size, (j) => labels[i] * labels[j] * gram[i * size + j]));
    const constraints = from1(size, (i) =>
      from1(2 * size + 1, (k) => (k ? Number(k === i + 1) - Number(k === size + i + 1) : labels[i])),
    );
    const oracle = solveQP(
      quadratic,
      from1(size, () => 1),
      constraints,
      from1(2 * size + 1, (k) => (k > size ? -cost : 0)),
      1,
    );
    const { beta, value } = solveDual(gram, labels, cost);
    expect(value / -oracle.value[1]).toBeCloseTo(1, 5);
    beta.forEach((b, i) => expect(Math.abs(b - oracle.solution[i + 1])).toBeLessThan(0.02));
  });
  fc.assert(property, { seed: 2, numRuns: 30 });
});
