import { expect, test } from "vitest";
import { imageOf, maskOf } from "../../../../test/support/frames.ts";
import { majority } from "../../image/majority.ts";
import { fittestStep } from "./fitness.ts";
import { firingTimes } from "./network.ts";
import { smallTrial } from "./stages.ts";

const row = (...greys) => ({ image: imageOf(greys.length, 1, (x) => greys[x]) });
// The thresholds of neurons that have not fired are 1/2, 1/4, 1/8, …
const HALVING = {
  tapsX: [0.5, 0.25],
  tapsY: [1],
  filtersFeed: false,
  memory: 0,
  linking: 0,
  decay: 0.5,
  rise: 99,
  steps: 4,
};
const times = (picture, changes = {}) => [...firingTimes(picture, { ...HALVING, ...changes })];

test("an unlinked neuron fires when the threshold has decayed below its grey", () => {
  expect(times(row(0.9, 0.5, 0.3, 0.2, 0.1, 0.05, 0))).toEqual([1, 2, 2, 3, 4, 0, 0]);
});

test("a pulse brings a neighbour forward, one pixel a step", () => {
  // Beside a pulse the gain is 1 + 2/4. So .2 → .3 passes 1/4, then .1 → .15 passes 1/8. The last two have no such help.
  expect(times(row(0.9, 0.2, 0.1, 0, 0.2), { linking: 2 })).toEqual([1, 2, 3, 0, 3]);
});

test("a neuron whose threshold rises little fires again, and goes on helping", () => {
  // With a rise of .1 the first neuron's threshold at step 2 is .35, so its neighbour has .15 against 1/8 at step 3.
  expect(times(row(0.9, 0.1), { linking: 2, rise: 0.1 })).toEqual([1, 3]);
  expect(times(row(0.9, 0.1), { linking: 2 })).toEqual([1, 4]);
});

test("with memory, activity builds up", () => {
  // Activity is the grey × 1, 1.5, 1.75, 1.875 against thresholds of 1, 1/2, 1/4, 1/8.
  expect(times(row(0.9, 0.3, 0.15, 0.07, 0.06), { memory: 0.5 })).toEqual([2, 3, 3, 4, 0]);
});

test("the feed can pass through the weights, which may differ across and down", () => {
  const cross = { image: imageOf(3, 3, (x, y) => (x === 1 && y === 1 ? 0.8 : 0)) };
  // The middle column becomes .2, .4, .2.
  expect(times(cross, { filtersFeed: true, tapsX: [1], tapsY: [0.5, 0.25] })).toEqual([0, 3, 0, 0, 2, 0, 0, 3, 0]);
});

test("a pixel that is not searched neither fires nor helps", () => {
  expect(times({ ...row(0.9, 0.2), valid: Uint8Array.of(0, 1) }, { linking: 2 })).toEqual([0, 3]);
});

test("variance cuts at the gap in the greys, and entropy at half of the pixels", () => {
  const [picture, fired] = [row(1, 0.2, 0.1, 0.1), Uint8Array.of(1, 2, 3, 0)];
  const variance = expect.closeTo((1 / 4) * (3 / 4) * (1 - 0.4 / 3) ** 2, 6);
  expect(fittestStep(picture, fired, "variance")).toEqual({ step: 1, fitness: variance });
  expect(fittestStep(picture, fired, "entropy")).toEqual({ step: 2, fitness: 1 });
  expect(fittestStep(picture, Uint8Array.of(1, 1, 1, 1), "variance").step).toBe(0);
});

test.each([
  [640, 512],
  [100_000, 1],
  [2, 50_000],
])("the search on %i×%i runs on few pixels", (width, height) => {
  const { image } = smallTrial({ image: imageOf(width, height, () => 0) }, { searchPixels: 1000, fitnessBlur: 1 }).fed;
  expect(image.values.length).toBeLessThan(2000);
});

test("the median filter removes specks and fills pinholes", () => {
  expect(majority(maskOf("111.....", "1.1...1.", "111....."), 1)).toEqual(maskOf("111.....", "111.....", "111....."));
});
