import fc from "fast-check";
import { expect, test } from "vitest";
import { bestCentres, bestMemberships, clusterCost, fuzzyClusters } from "./fuzzy-clusters.ts";

const line = (values, counts?) => ({ values, dimensions: 1, counts });
const near = (...values) => values.map((value) => expect.closeTo(value, 9));

test("memberships fall with the squared distance, and a point on a centre belongs to it alone", () => {
  // At 1, the squared distances to 0 and 3 are 1 and 4.
  expect([...bestMemberships(line([1, 3]), Float64Array.of(0, 3), { fuzziness: 2 })]).toEqual(near(0.8, 0.2, 0, 1));
});

test("through a kernel, the distance is one minus the kernel", () => {
  const [a, b] = [1 - Math.exp(-1 / 4), 1 - Math.exp(-4 / 4)];
  const memberships = bestMemberships(line([1]), Float64Array.of(0, 3), { fuzziness: 2, kernelWidth: 2 });
  expect([...memberships]).toEqual(near(b / (a + b), a / (a + b)));
});

test("with a fuzziness of 1 it is k-means, and counts stand for repeated points", () => {
  const points = line([0, 1, 10, 14], [3, 1, 1, 1]);
  const { centres, memberships } = fuzzyClusters(points, Float64Array.of(0, 1), { fuzziness: 1, rounds: 100 });
  expect([...centres]).toEqual([0.25, 12]);
  expect([...memberships]).toEqual([1, 0, 1, 0, 0, 1, 0, 1]);
});

test("memberships sum to one, and no round raises the cost", () => {
  const plane = (most) =>
    fc.array(fc.tuple(fc.nat(20), fc.nat(20)), { minLength: 1, maxLength: most }).map((pairs) => pairs.flat());
  const clusterings = fc.record({
    fuzziness: fc.constantFrom(1, 1.01, 2, 5),
    kernelWidth: fc.constantFrom(undefined, 6),
  });
  fc.assert(
    fc.property(plane(30), plane(6), clusterings, (values, start, clustering) => {
      const points = { values, dimensions: 2 };
      const classes = start.length / 2;
      let [centres, cost] = [Float64Array.from(start), Infinity];
      for (let round = 0; round < 4; round++) {
        const memberships = bestMemberships(points, centres, clustering);
        for (let at = 0; at < memberships.length; at += classes) {
          expect(memberships.subarray(at, at + classes).reduce((a, b) => a + b)).toBeCloseTo(1, 12);
        }
        const next = clusterCost(points, { centres, memberships }, clustering);
        expect(next).toBeLessThanOrEqual(cost + 1e-9);
        [centres, cost] = [bestCentres(points, { centres, memberships }, clustering), next];
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
