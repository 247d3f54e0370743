import fc from "fast-check";
import { expect, test } from "vitest";
import { discFrame, imageOf } from "../../../test/support/frames.ts";
import { seededRandom } from "../numeric/random.ts";
import { deviation } from "../numeric/statistics.ts";
import { coreSettings } from "../settings.ts";
import { simulateTrace } from "../simulate/index.ts";
import { viewFrame } from "./index.ts";
import { mendStuckPixels, pixelNoise } from "./stuck-pixels.ts";

const asTrace = coreSettings.parse({ scene: "trace" });
const added = (image, extra) =>
  imageOf(image.width, image.height, (x, y) => image.values[y * image.width + x] + extra(x, y));

/** What is left of the frame after levelling, in its own unit, less the disc that was put there. */
function leftOver(frame) {
  const { image, floor, span } = viewFrame(frame, asTrace).view!;
  const disc = discFrame({ noise: 0 }).values;
  return image.values.map((value, at) => (value - floor) * span - (disc[at] - 29_300));
}

test.each([
  ["a tilted bowl", (x, y) => 2 * x - y + 0.03 * (x - 30) * (x - y)],
  ["column stripes", (x) => (x % 2 ? 5 : -5)],
  ["a table's edge", (x, y) => (x + 0.3 * y > 92 ? 250 : 0)],
  ["a stuck pixel", (x, y) => (x === 5 && y === 9 ? 9000 : 0)],
])("levelling takes out %s and leaves the trace", (_, extra) => {
  const rest = leftOver(added(discFrame({ noise: 2 }), extra));
  expect(deviation(rest, 0)).toBeLessThan(3);
  expect(Math.max(...rest.map(Math.abs))).toBeLessThan(15);
});

test("a bar that crosses the whole frame is a trace, not two table edges", () => {
  const bar = added(discFrame({ warmth: 0 }), (x, y) => 300 / (1 + Math.exp(2 * (Math.abs(x - 40 - 0.2 * y) - 6))));
  const { image, floor, span } = viewFrame(bar, asTrace).view!;
  expect(((image.values[30 * 96 + 46] - floor) * span) / 300).toBeCloseTo(1, 1);
});

test("pixel noise is measured beside edges, and a two-pixel line is not stuck", () => {
  expect(pixelNoise(discFrame({ noise: 6 })) / 6).toBeCloseTo(1, 0.6);
  const line = imageOf(5, 5, (x, y) => (y === 2 && (x === 1 || x === 2) ? 100 : 0));
  const before = [...line.values];
  mendStuckPixels(line, 1);
  expect([...line.values]).toEqual(before);
});

test("a bare surface shows no trace, also with grain or a table's edge", () => {
  const property = fc.property(fc.nat(), fc.constantFrom("plain", "grain", "table"), (seed, situation) => {
    const { frame } = simulateTrace({ shape: "none", situation, seed, width: 160, height: 120 });
    expect(viewFrame(frame, asTrace).view).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a skyline and a speck are not taken for traces", () => {
  const random = seededRandom(1);
  const auto = coreSettings.parse({});
  const skyline = imageOf(160, 120, (x, y) => (y > 95 + 8 * Math.sin(x / 9) ? 120 : 20) + random.normal());
  const speck = imageOf(160, 120, (x, y) => 80 * Math.exp(-((x - 50) ** 2 + (y - 40) ** 2) / 6) + random.normal());
  expect(viewFrame(skyline, auto).scene).not.toBe("trace");
  expect(viewFrame(speck, auto).scene).toBe("spot");
});
