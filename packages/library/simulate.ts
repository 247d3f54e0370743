import * as z from "zod";
import { seededRandom } from "../core/numeric/random.ts";
import { simulateTrace, traceRecipe } from "../core/simulate/index.ts";
import { encodeCountsPng } from "../formats/counts-png.ts";
import { encodeGreyPng } from "../formats/grey-png.ts";
import { parseSettings } from "../pipeline/settings-file.ts";
import { openStorage } from "../pipeline/storage/index.ts";

const { shape, age, situation, width, height, seed } = traceRecipe.shape;

const setRecipe = z.strictObject({
  /** Default: one frame for each combination of shape, age and situation. */
  count: z.int().positive().optional(),
  shapes: z.array(shape).min(1).default(["hand", "foot", "spanner", "presses"]),
  /** Seconds since the touch. */
  ages: z.array(age).min(1).default([1, 60, 120, 240]),
  situations: z.array(situation).min(1).default(["plain"]),
  /** The share of traces that are colder than the surface. */
  cold: z.number().min(0).max(1).default(0.125),
  width,
  height,
  seed,
});

export type SimulateOptions = z.input<typeof setRecipe>;

/** Writes images/NAME.png, in hundredths of a kelvin, beside masks/NAME.png, and gives the names. */
export async function simulateSet(place: string, options: SimulateOptions = {}): Promise<string[]> {
  const { shapes, ages, situations, cold, seed, count: wanted, ...size } = parseSettings(setRecipe, options);
  const kinds = situations.flatMap((situation) =>
    ages.flatMap((age) => shapes.map((shape) => ({ shape, age, situation }))),
  );
  const count = wanted ?? kinds.length;
  const out = await openStorage(place);
  const random = seededRandom(seed);
  const names: string[] = [];
  for (let index = 0; index < count; index++) {
    const kind = kinds[index % kinds.length];
    const polarity = random.uniform() < cold ? "cold" : "warm";
    const { frame, truth } = simulateTrace({ ...kind, ...size, polarity, seed: random.index(2 ** 31) });
    const number = String(index + 1).padStart(String(count).length, "0");
    const name = `${number}-${kind.shape}-${kind.age}s${kind.situation === "plain" ? "" : `-${kind.situation}`}.png`;
    await out.write(`images/${name}`, await encodeCountsPng(frame));
    await out.write(`masks/${name}`, await encodeGreyPng(truth));
    names.push(name);
  }
  return names;
}
