import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { discFrame, imageOf } from "../../../test/support/frames.ts";
import { flower, silhouette } from "../../../test/support/shapes.ts";
import { findPatches } from "../image/patches.ts";
import { paintPolygon } from "../image/polygon.ts";
import { seededRandom } from "../numeric/random.ts";
import { classifyShape, nameTarget } from "./classify.ts";
import { crossValidate } from "./cross-validate.ts";
import { describeOutline, describeTarget } from "./describe.ts";
import { shapeSettings } from "./settings.ts";
import { silhouetteOf } from "./silhouette.ts";
import { sparseCode } from "./sparse.ts";
import { warpedDistance } from "./warp.ts";

const settings = shapeSettings.parse({});
const between = (min, max) => fc.double({ min, max, noNaN: true });
const apart = (a, b) => Math.hypot(...a.descriptor.map((value, i) => value - b.descriptor[i]));
const described = (mask) => describeTarget(findPatches(mask), mask.width, settings);
const example = (label, outline) => ({ label, file: label, ...describeOutline([outline], "rich") });

/** With no symmetry, which would hide a fault. */
const blob = flower(3).map(([x, y]) => [x + (y - 40) ** 2 / 60, y + 5 * Math.sin(x / 9)] as const);

describe.each(["rich", "radial"] as const)("the %s descriptor", (kind) => {
  const original = describeOutline([blob], kind);

  test("ignores position, scale and rotation", () => {
    const check = (dx, dy, scale, angle) => {
      const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
      const moved = blob.map(([x, y]) => [dx + cos * x - sin * y, dy + sin * x + cos * y] as const);
      expect(apart(describeOutline([moved], kind), original)).toBeLessThan(1e-4);
    };
    const shift = between(-1000, 1000);
    fc.assert(fc.property(shift, shift, between(0.1, 50), between(0, 7), check), { seed: 1, numRuns: 40 });
  });

  test("ignores the starting point and mirroring, but not the shape", () => {
    const other = apart(describeOutline([flower(3)], kind), original);
    const check = (start, mirror) => {
      const turned = [...blob.slice(start), ...blob.slice(0, start)];
      const changed = describeOutline([mirror ? turned.map(([x, y]) => [-x, y] as const).reverse() : turned], kind);
      expect(apart(changed, original)).toBeLessThan(other / 100);
      expect(warpedDistance(changed.profile, original.profile)).toBeLessThan(0.05);
    };
    fc.assert(fc.property(fc.nat(359), fc.boolean(), check), { seed: 1, numRuns: 40 });
  });
});

test("the radial descriptor of r = 1 + 0.1 cos 4θ has a fourth harmonic of 0.05", () => {
  const { descriptor } = describeOutline([flower(4, { depth: 0.1 })], "radial");
  expect(descriptor[4] / descriptor[0]).toBeCloseTo(0.05, 2);
  expect(descriptor[3]).toBeCloseTo(0, 5);
});

test("warping pays only for the steps that it takes", () => {
  const profileAt = (places) => new Float32Array(places.flatMap((place) => [9 * place, 0, 0, 0, 0, 0, 0, 0]));
  const places = Array.from({ length: 62 }, (_, i) => i);
  const lingering = (at) => places.flatMap((place) => (place === at ? [at, at, at] : place));
  const turned = [...lingering(40).slice(17), ...lingering(40).slice(0, 17)].reverse();
  // Two steps ahead and two back, at 0.2 each, over 64 points.
  expect(warpedDistance(profileAt(lingering(30)), profileAt(turned))).toBeCloseTo(0.8 / 64, 5);
});

test("the sparse code meets the optimality conditions", () => {
  const check = (seed) => {
    const random = seededRandom(seed);
    const [query, ...atoms] = Array.from({ length: 9 }, () => {
      const vector = Array.from({ length: 12 }, () => random.uniform());
      return vector.map((value) => value / Math.hypot(...vector));
    });
    const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    const penalties = atoms.map(() => random.uniform(0, 0.1));
    const gram = new Float64Array(atoms.flatMap((a) => atoms.map((b) => dot(a, b))));
    const code = sparseCode(
      gram,
      atoms.map((atom) => dot(atom, query)),
      penalties,
    );
    const left = query.map(
      (value, k) =>
        value -
        dot(
          atoms.map((atom) => atom[k]),
          code,
        ),
    );
    atoms.forEach((atom, i) => {
      expect(code[i]).toBeGreaterThanOrEqual(0);
      expect(dot(atom, left)).toBeLessThan(penalties[i] + 1e-3);
      if (code[i] > 0) expect(dot(atom, left)).toBeCloseTo(penalties[i], 3);
    });
  };
  fc.assert(fc.property(fc.integer(), check), { seed: 1, numRuns: 30 });
});

describe("naming", () => {
  const gallery = [2, 3, 5].flatMap((lobes) =>
    [0.3, 0.4].map((depth) => example(`${lobes}`, flower(lobes, { depth }))),
  );

  test("names a drawn shape at any size and angle", () => {
    const check = (lobes, radius, turn) => {
      const naming = classifyShape(described(silhouette([flower(lobes, { radius, turn })])), gallery, settings);
      expect(naming.label).toBe(`${lobes}`);
      expect(naming.confidence).toBeGreaterThan(0.5);
      expect(naming.runnersUp).toHaveLength(2);
    };
    fc.assert(fc.property(fc.constantFrom(2, 3, 5), between(14, 34), between(0, 7), check), { seed: 1, numRuns: 30 });
  });

  test("says unknown for a shape like none, and for a speck", () => {
    const naming = classifyShape(example("", flower(11, { depth: 0.6 })), gallery, settings);
    expect(naming).toMatchObject({ label: "unknown", confidence: 0 });
    expect(naming.runnersUp).toHaveLength(3);
    const speck = findPatches(silhouette([flower(0, { radius: 1 })]));
    expect(nameTarget(speck, 96, gallery, settings).label).toBe("unknown");
  });

  test("takes a shape that is cut in pieces as a whole", () => {
    const mask = silhouette([flower(5)]);
    for (let y = 0; y < 96; y++) mask.values.fill(0, y * 96 + 72, y * 96 + 74);
    expect(findPatches(mask).length).toBeGreaterThan(1);
    const whole = described(silhouette([flower(5)]));
    expect(apart(described(mask), whole)).toBeLessThan(
      apart(describeTarget([findPatches(mask)[0]], 96, settings), whole),
    );
  });

  test("tells a ring from a disc", () => {
    const round = (radius, hole) => {
      const mask = silhouette([flower(0, { radius })]);
      paintPolygon(mask, flower(0, { radius: hole }), 0);
      return described(mask);
    };
    const rounds = [
      { label: "disc", ...round(30, 0) },
      { label: "ring", ...round(30, 22) },
    ];
    expect([0, 14].map((hole) => classifyShape(round(20, hole), rounds, settings).label)).toEqual(["disc", "ring"]);
  });

  test("gives numbers for any scatter of pixels, and for a line", () => {
    const scatter = (seed) => {
      const random = seededRandom(seed);
      const share = random.uniform(0.15, 1);
      return { width: 24, height: 16, values: new Uint8Array(384).map(() => Number(random.uniform() < share)) };
    };
    const line = { width: 40, height: 1, values: new Uint8Array(40).fill(1) };
    for (const mask of [line, ...Array.from({ length: 25 }, (_, seed) => scatter(seed))]) {
      const { confidence, distance } = classifyShape(described(mask), gallery, settings);
      expect(confidence + Number(distance)).toBeGreaterThanOrEqual(0);
    }
  });

  test("cross-validation leaves the query out", () => {
    const alone = [2, 3, 5, 7].map((lobes) => example(`${lobes}`, flower(lobes)));
    expect(crossValidate(alone, "loo", settings, 0).accuracy).toBe(0);
    expect(crossValidate(alone, 2, settings, 0).accuracy).toBe(0);
    const confusion = { 2: { 2: 2 }, 3: { 3: 2 }, 5: { 5: 2 } };
    expect(crossValidate(gallery, 2, settings, 0)).toMatchObject({ accuracy: 1, confusion });
  });
});

describe("silhouettes", () => {
  const shape = silhouette([flower(5)], { ink: 1 });
  const picture = (ground, ink) => imageOf(96, 96, (x, y) => (shape.values[y * 96 + x] ? ink : ground));

  test.each([
    [0, 255],
    [255, 0],
    [200, 40],
    [Number.NaN, 0],
  ])("are found on a ground of %d in an ink of %d", (ground, ink) => {
    expect(silhouetteOf(picture(ground, ink), "auto")).toEqual(shape);
  });

  test("take the tone that is asked for", () => {
    expect(silhouetteOf(picture(255, 0), "light")?.values).toEqual(shape.values.map((value) => 1 - value));
  });

  test("are not seen in a thermal frame, even one with a stuck pixel", () => {
    const frame = discFrame();
    expect(silhouetteOf(frame, "auto")).toBeUndefined();
    frame.values[500] = 65_535;
    expect(silhouetteOf(frame, "auto")).toBeUndefined();
  });
});
