import sharp from "sharp";
import { expect, test } from "vitest";
import { imageOf } from "../../test/support/frames.ts";
import { maskWhere } from "../../test/support/masks.ts";
import { collectTargets } from "../core/targets/index.ts";
import { targetSettings } from "../core/targets/settings.ts";
import { drawOverlay } from "./overlay.ts";
import { displayRange } from "./paint.ts";

const found = (frame, inside) =>
  collectTargets(
    frame,
    maskWhere(frame.width, frame.height, inside),
    { scene: "spot", polarity: "warm" },
    targetSettings.parse({}),
  );
const square = (left, top, side) => (x, y) => x >= left && x < left + side && y >= top && y < top + side;

async function overlayOf(frame, inside) {
  const jpeg = await drawOverlay(frame, found(frame, inside));
  const { data, info } = await sharp(jpeg).raw().toBuffer({ resolveWithObject: true });
  expect([info.width, info.height]).toEqual([frame.width, frame.height]);
  return (x, y) => [...data.subarray(3 * (y * frame.width + x)).subarray(0, 3)];
}
const isGreen = ([red, green]) => green > red + 100;

test("stuck pixels and a stuck column do not stretch the range, but a small hot spot does", () => {
  const spot = square(100, 50, 3);
  const stuck = (x, y) => x === 7 || (x === 101 && y === 50) || (x === 300 && y === 9);
  const frame = imageOf(400, 300, (x, y) => (stuck(x, y) ? 9000 : spot(x, y) ? 80 : 20));
  const { targets } = found(frame, (x, y) => spot(x, y) || (x === 300 && y === 9));
  expect(displayRange(frame, targets)).toEqual([20, 80]);
});

test("the target is light, the surface dark, missing pixels grey, and the outline lies just outside", async () => {
  const target = square(16, 16, 16);
  const frame = imageOf(64, 48, (x, y) => (x >= 48 ? Number.NaN : target(x, y) ? 30 : 20));
  const colourAt = await overlayOf(frame, target);
  expect(Math.min(...colourAt(24, 24))).toBeGreaterThan(180);
  expect(Math.max(...colourAt(4, 4))).toBeLessThan(40);
  for (const channel of colourAt(56, 24)) expect(Math.abs(channel - 130)).toBeLessThan(30);
  expect([14, 15, 16, 31, 32, 33].filter((x) => isGreen(colourAt(x, 24)))).toEqual([15, 32]);
  expect([14, 15, 16, 31, 32, 33].filter((y) => isGreen(colourAt(24, y)))).toEqual([15, 32]);
});

test("the outline thickens with the frame, and stays in sight along the border", async () => {
  const target = square(0, 10, 20);
  const colourAt = await overlayOf(
    imageOf(1200, 40, (x, y) => +target(x, y)),
    target,
  );
  const columns = Array.from({ length: 1200 }, (_, x) => x);
  expect(columns.filter((x) => isGreen(colourAt(x, 20)))).toEqual([0, 1, 2, 20, 21, 22]);
});

test.each([5, Number.NaN])("a frame of one pixel with the value %d can be drawn", async (value) => {
  const colourAt = await overlayOf(
    imageOf(1, 1, () => value),
    () => false,
  );
  expect(colourAt(0, 0)).toHaveLength(3);
});
