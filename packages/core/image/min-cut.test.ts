import { expect, test } from "vitest";
import { seededRandom } from "../numeric/random.ts";
import { minimumCut, neighbourSteps } from "./min-cut.ts";

const [WIDTH, HEIGHT] = [6, 5];
const PIXELS = [7, 8, 9, 10, 13, 14, 15, 16, 19, 20, 21, 22];
const STEPS = neighbourSteps(WIDTH);
const LINKS = PIXELS.flatMap((pixel, from) =>
  [...STEPS].map((step, direction) => ({ at: 8 * pixel + direction, from, to: PIXELS.indexOf(pixel + step) })),
).filter(({ to }) => to >= 0);

/** The cost of the labelling whose inside is the set bits. */
function costOf(bits, gain, parting) {
  const gained = PIXELS.reduce((sum, pixel, i) => sum + ((bits >> i) & 1) * gain[pixel], 0);
  return LINKS.reduce((sum, { at, from, to }) => sum + ((bits >> from) & ~(bits >> to) & 1) * parting[at], -gained);
}

test("finds the smallest of the cheapest labellings, as trying every one does", () => {
  const random = seededRandom(1);
  for (let trial = 0; trial < 100; trial++) {
    const gain = new Int32Array(WIDTH * HEIGHT);
    const parting = new Int32Array(8 * gain.length);
    for (const pixel of PIXELS) gain[pixel] = random.index(21) - 10;
    for (const { at } of LINKS) parting[at] = random.index(2 + (trial % 4));
    const costs = Array.from({ length: 2 ** PIXELS.length }, (_, bits) => costOf(bits, gain, parting));
    const { values } = minimumCut({ width: WIDTH, height: HEIGHT, gain, parting });
    // The smallest lies within every other, so its number is the lowest.
    expect(PIXELS.reduce((bits, pixel, i) => bits | (values[pixel] << i), 0)).toBe(costs.indexOf(Math.min(...costs)));
  }
});
