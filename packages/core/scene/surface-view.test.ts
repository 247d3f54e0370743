import { expect, test } from "vitest";
import { imageOf } from "../../../test/support/frames.ts";
import { findPatches } from "../image/patches.ts";
import { overlap } from "../metrics.ts";
import { seededRandom } from "../numeric/random.ts";
import { coreSettings } from "../settings.ts";
import { simulateTrace } from "../simulate/index.ts";
import { addPattern } from "../simulate/pattern.ts";
import { smoothNoise } from "../simulate/surface.ts";
import { runStages } from "../stages.ts";

const run = (frame, settings = {}) => runStages(frame, coreSettings.parse(settings));
const size = { width: 240, height: 180 };
const dot = (x, y, sigma) => Math.exp(-(x * x + y * y) / (2 * sigma * sigma));

function noisy(noise, value) {
  const random = seededRandom(1);
  return imageOf(size.width, size.height, (x, y) => value(x, y, y * size.width + x) + noise * random.normal());
}

test.each(["keys", "tiles", "planks"] as const)("traces on %s are outlined, and the pattern is not", (situation) => {
  for (const [seed, shape] of (["presses", "hand"] as const).entries()) {
    const { frame, truth } = simulateTrace({ ...size, situation, shape, age: 10, seed });
    const { mask, choice, targets } = run(frame);
    expect(choice).toMatchObject({ scene: "trace", polarity: "warm" });
    expect(overlap(mask, truth).iou).toBeGreaterThan(0.8);
    expect(targets.length).toBe(findPatches(truth).length);
  }
  for (const [seed, scene] of ["auto", "trace"].entries()) {
    expect(run(simulateTrace({ ...size, situation, shape: "none", seed }).frame, { scene }).targets).toEqual([]);
  }
});

test("a body before a tiled wall is an object", () => {
  const wall = noisy(0.04, () => 0);
  addPattern(wall, "tiles", seededRandom(2));
  const isBody = (x, y) => Math.abs(x - 120) < 30 && y > 50 && y < 165;
  const isHead = (x, y) => Math.hypot(x - 120, y - 36) < 17;
  const room = (x) => 2 * Math.sin(x / 25);
  const frame = noisy(0, (x, y, at) => wall.values[at] + (isHead(x, y) ? 14 : isBody(x, y) ? 8 : room(x)));
  expect(run(frame).choice.scene).toBe("object");
});

test("as a trace, marks are found on ground that no quadratic describes", () => {
  const ground = (x, y) => 2 * Math.sin(x / 30) + 2 * Math.cos(y / 40);
  const frame = noisy(0.03, (x, y) => ground(x, y) + 3 * (dot(x - 60, y - 70, 4) + dot(x - 170, y - 120, 4)));
  const places = run(frame, { scene: "trace" }).targets.map(({ centroid }) => Math.round(centroid[0] / 10));
  expect(places.sort((a, b) => a - b)).toEqual([6, 17]);
});

test("on a rough surface, a figure of two warmths is an object and one of a single warmth a trace", () => {
  const grain = smoothNoise(size, 20, 4, seededRandom(3));
  const scenes = [1.6, 4].map((lower) => {
    const figure = (x, y) => (Math.abs(x - 120) < 25 && Math.abs(y - 90) < 55 ? (y < 70 ? 4 : lower) : 0);
    return run(noisy(0.04, (x, y, at) => 0.08 * grain[at] + figure(x, y))).choice.scene;
  });
  expect(scenes).toEqual(["object", "trace"]);
});

test("a warm dot and a fainter cold one are both found, however far a quiet sensor shows their halos", () => {
  const frame = noisy(0.01, (x, y) => x / 100 + 10 * dot(x - 170, y - 55, 21) - 4 * dot(x - 65, y - 125, 19));
  expect(
    run(frame)
      .targets.map(({ polarity }) => polarity)
      .sort(),
  ).toEqual(["cold", "warm"]);
});

test("what lies past the edge of an empty table is no object", () => {
  for (const seed of [1, 2, 3, 4]) {
    expect(run(simulateTrace({ ...size, shape: "none", situation: "table", seed }).frame).targets).toEqual([]);
  }
});

test("an ignored body does not decide the scene", () => {
  const frame = noisy(
    0.1,
    (x, y) => (Math.hypot(x - 60, y - 90) < 35 ? 9 : 0) + 2 * dot(x - 190, y - 60, 1.5) + Math.sin(y / 15),
  );
  const ring = Array.from({ length: 12 }, (_, k) => [60 + 45 * Math.cos(k / 1.91), 90 + 45 * Math.sin(k / 1.91)]);
  expect([run(frame), run(frame, { targets: { ignore: [ring] } })].map(({ choice }) => choice.scene)).toEqual([
    "object",
    "spot",
  ]);
});

test.each(["plain", "table", "tiles"] as const)(
  "an untouched %s surface is an empty trace for any method",
  (situation) => {
    const { choice, targets } = run(simulateTrace({ ...size, shape: "none", situation }).frame, { method: "otsu" });
    expect([choice.scene, targets]).toEqual(["trace", []]);
  },
);
