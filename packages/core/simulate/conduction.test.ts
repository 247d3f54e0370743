import { expect, test } from "vitest";
import { imageOf } from "../../../test/support/frames.ts";
import { conduct } from "./conduction.ts";

/** Surface temperature of a rod whose end is held at 1 and then insulated, by explicit finite differences. */
function rodEnd(duration, age) {
  const [dx, dt] = [0.1, 0.002];
  let rod = new Float64Array(400);
  for (let time = 0; time < duration + age; time += dt) {
    const before = rod;
    const ghost = time < duration ? 2 - before[0] : before[0];
    rod = before.map(
      (value, i) => value + (dt / dx ** 2) * ((i ? before[i - 1] : ghost) - 2 * value + (before[i + 1] ?? 0)),
    );
  }
  return rod[0];
}

test.each([1, 20])("the middle of a wide touch cools as the heat equation says, after %d s", (age) => {
  const rise = conduct(
    imageOf(8, 8, () => 1),
    { duration: 10, age, diffusivity: [1, 1] },
  );
  expect(rise.values[0]).toBeCloseTo(rodEnd(10, age), 2);
});

test("a brief touch at a point spreads with variance 2at along each axis", () => {
  const point = imageOf(81, 81, (x, y) => Number(x === 40 && y === 40));
  const { values } = conduct(point, { duration: 0.01, age: 10, diffusivity: [2, 0.5] });
  const moment = (weight) =>
    values.reduce((sum, value, i) => sum + value * weight((i % 81) - 40, Math.floor(i / 81) - 40), 0);
  expect(moment((x) => x * x) / moment(() => 1) / 40).toBeCloseTo(1, 1);
  expect(moment((_, y) => y * y) / moment(() => 1) / 10).toBeCloseTo(1, 1);
});
