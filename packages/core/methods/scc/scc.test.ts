import fc from "fast-check";
import { expect, test } from "vitest";
import { discFrame, imageOf } from "../../../../test/support/frames.ts";
import { scaleToUnit } from "../../scene/scale.ts";
import { learnDictionary } from "./learn.ts";
import { classShares, objective } from "./objective.ts";
import { unitPatches } from "./patches.ts";
import { samplePatches } from "./sample.ts";
import { sccSettings } from "./settings.ts";

const settingsOf = (own = {}) => sccSettings.parse(own);

test("a patch keeps its brightness at unit length, unless it is scaled as in the paper", () => {
  const flat = (grey, own) => [
    ...unitPatches(
      imageOf(2, 2, () => grey),
      [0],
      settingsOf(own),
    ).values,
  ];
  const length = Math.sqrt(9 * 0.25 + 9);
  expect(flat(1, {})).toEqual([...Array(9).fill(0.5), 3].map((value) => expect.closeTo(value / length, 6)));
  for (const grey of [0, 0.2, 1]) {
    expect(flat(grey, { keepBrightness: false })).toEqual([...Array(9).fill(expect.closeTo(1 / 3, 6)), 0]);
  }
});

test("the objective of a case worked by hand", () => {
  const axes = { values: Float32Array.of(1, 0, 0, 1), dimensions: 2 };
  const codes = { size: 2, atoms: Uint8Array.of(0, 1, 1, 0), weights: Float32Array.of(0.75, -0.25, 1, 0) };
  const model = {
    dictionary: axes,
    codes,
    centres: Float64Array.of(1, 0, 0, 1),
    memberships: Float64Array.of(1, 0, 0.5, 0.5),
  };
  expect([...classShares(codes, model.memberships, 2, 0)]).toEqual([0.875, 0.5]);
  const [misfit, size, clustering, disagreement] = [2 * 0.25 ** 2, 2, 0.5 ** 2 * 2, 2 * 2 * 0.375 ** 2];
  const expected = misfit + 0.001 * size + 0.2 * clustering + (4 / 8) * disagreement;
  expect(objective({ patches: axes, pairs: Uint32Array.of(0, 1) }, model, settingsOf())).toBeCloseTo(expected, 9);
});

test("the objective falls, atoms stay of unit length and memberships sum to one", () => {
  const own = fc.record({
    classes: fc.integer({ min: 2, max: 8 }),
    atoms: fc.integer({ min: 2, max: 40 }),
    patchSize: fc.constantFrom(3, 5),
    nearestAtoms: fc.integer({ min: 2, max: 6 }),
    spatialWeight: fc.constantFrom(0, 4),
    clusterWeight: fc.constantFrom(0, 0.2, 20),
    atomStep: fc.constantFrom(0.5, 1),
    keepBrightness: fc.boolean(),
  });
  fc.assert(
    fc.property(own, fc.nat(), (chosen, seed) => {
      const settings = settingsOf({ ...chosen, samples: 300, rounds: 10 });
      const { image } = scaleToUnit(discFrame({ noise: 40, seed }), "warm");
      const {
        dictionary,
        memberships,
        objective: history,
      } = learnDictionary(samplePatches({ image }, settings), settings);
      history.slice(1).forEach((value, before) => expect(value).toBeLessThanOrEqual(history[before] * (1 + 1e-6)));
      expect(history.at(-1)).toBeLessThan(history[0]);
      const { values, dimensions } = dictionary;
      for (let k = 0; k < values.length / dimensions; k++) {
        expect(Math.hypot(...values.subarray(k * dimensions, (k + 1) * dimensions))).toBeCloseTo(1, 5);
        expect(memberships.subarray(k * chosen.classes, (k + 1) * chosen.classes).reduce((a, b) => a + b)).toBeCloseTo(
          1,
          9,
        );
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("only searched pixels are learned from", () => {
  const image = imageOf(10, 10, (x) => x / 10);
  const valid = new Uint8Array(100);
  valid[44] = valid[45] = valid[99] = 1;
  const { patches, pairs } = samplePatches({ image, valid }, settingsOf());
  expect(patches).toEqual(unitPatches(image, [44, 45, 99], settingsOf()));
  expect([...pairs]).toEqual([0, 1]);
});
