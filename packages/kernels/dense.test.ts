import fc from "fast-check";
import { Matrix, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { seededRandom } from "../core/numeric/random.ts";
import { resident, scratchFloats, withScratch } from "./arena.ts";
import { addExponentials, combine, dot, eliminate, multiply } from "./dense.ts";

const side = fc.integer({ min: 1, max: 37 });
const check = (body) => {
  const property = fc.property(fc.nat(), side, side, side, (seed, ...sizes) => {
    const random = seededRandom(seed);
    withScratch(() =>
      body((rows, columns) => Matrix.random(rows, columns, { random: () => random.normal() }), ...sizes),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
};
const flat = (matrix) => resident(matrix.to1DArray());
const distance = (values, matrix) => Math.max(...matrix.to1DArray().map((value, i) => Math.abs(value - values[i])));

test("dot, combine and multiply agree with ml-matrix at every size", () => {
  check((draw, rows, inner, columns) => {
    const [a, b, c] = [draw(rows, inner), draw(inner, columns), draw(rows, inner)];
    expect(dot(flat(a), flat(c))).toBeCloseTo(a.dot(c), 3);
    const sum = flat(a);
    combine(sum, 2, sum, -3, flat(c));
    expect(distance(sum, a.clone().mul(2).sub(c.clone().mul(3)))).toBeLessThan(1e-5);
    const product = scratchFloats(rows * columns);
    multiply(product, flat(a), flat(b), columns);
    expect(distance(product, a.mmul(b))).toBeLessThan(1e-4);
  });
});

test("elimination solves a system that needs its rows swapped", () => {
  check((draw, size, least) => {
    const columns = 4 * Math.ceil((size + least) / 4) - size;
    const a = draw(size, size).add(Matrix.eye(size, size, 12).flipColumns());
    const b = draw(size, columns);
    const augmented = resident(a.to2DArray().flatMap((row, i) => [...row, ...b.getRow(i)]));
    eliminate(augmented, size);
    expect(
      distance(
        augmented.filter((_, at) => at % (size + columns) >= size),
        solve(a, b),
      ),
    ).toBeLessThan(1e-4);
  });
});

test("exponentials are right to single precision", () => {
  withScratch(() => {
    const x = resident(Array.from({ length: 201 }, (_, i) => (i - 100) / 5));
    const result = scratchFloats(x.length).fill(0);
    addExponentials(result, 3, -0.5, x);
    x.forEach((value, i) => expect(result[i] / (3 * Math.exp(-0.5 * value))).toBeCloseTo(1, 5));
  });
});

test("arrays stay usable when the kernels' memory grows", () => {
  withScratch(() => {
    const early = resident([1, 2, 3]);
    scratchFloats(4_000_000);
    expect(dot(early, early)).toBe(14);
  });
});
