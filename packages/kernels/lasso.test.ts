import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../core/numeric/random.ts";
import { lassoCoder } from "./lasso.ts";

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const unit = (vector) => vector.map((value) => Math.fround(value / Math.hypot(...vector)));
const pack = (vectors) => ({ values: Float32Array.from(vectors.flat()), dimensions: vectors[0].length });

function expectOptimal(atoms, patch, nearest, lambda) {
  const code = lassoCoder(pack(atoms), nearest, lambda)(Float32Array.from(patch));
  const chosen = Array.from(code.atoms, (id) => atoms[id]);
  expect(new Set(code.atoms).size).toBe(Math.min(nearest, atoms.length));
  const ranked = atoms.map((atom) => dot(atom, patch)).sort((a, b) => b - a);
  chosen.forEach((atom, i) => expect(dot(atom, patch)).toBeCloseTo(ranked[i], 5));

  const residual = patch.map((value, d) => value - chosen.reduce((sum, atom, i) => sum + code.weights[i] * atom[d], 0));
  chosen.forEach((atom, i) => {
    const pull = 2 * dot(atom, residual);
    if (code.weights[i] === 0) expect(Math.abs(pull)).toBeLessThan(lambda + 2e-5);
    else expect(Math.abs(pull - lambda * Math.sign(code.weights[i]))).toBeLessThan(2e-5);
  });
}

test("on perpendicular atoms the code is the patch, shrunk by λ/2", () => {
  const axes = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const { atoms, weights } = lassoCoder(pack(axes), 3, 0.2)(Float32Array.of(-0.6, 0.8, 0.05));
  expect([...atoms]).toEqual([1, 2, 0]);
  expect([...weights]).toEqual([expect.closeTo(0.7, 6), 0, expect.closeTo(-0.5, 6)]);
});

test("codes meet the lasso's optimality conditions, on scattered and on nearly parallel atoms", () => {
  const cases = fc.record({
    seed: fc.nat(),
    count: fc.integer({ min: 2, max: 60 }),
    dimensions: fc.integer({ min: 2, max: 26 }),
    nearest: fc.integer({ min: 1, max: 16 }),
    lambda: fc.constantFrom(0.001, 0.03, 0.5),
    common: fc.constantFrom(0, 30),
  });
  fc.assert(
    fc.property(cases, ({ seed, count, dimensions, nearest, lambda, common }) => {
      const random = seededRandom(seed);
      const vector = () => unit(Array.from({ length: dimensions }, () => common + random.normal()));
      expectOptimal(Array.from({ length: count }, vector), vector(), nearest, lambda);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("repeated and dependent atoms do no harm", () => {
  const flat = (grey) => unit([grey, grey, grey, 3]);
  expectOptimal([-0.4, 0.1, 0.1, 0.3, 0.5].map(flat), flat(0.2), 5, 0.001);
});
