import * as z from "zod";
import { blankImage, blankMask, crop, type Image, type Mask, type Size } from "../image/image.ts";
import { type Random, seededRandom } from "../numeric/random.ts";
import { clamp } from "../numeric/statistics.ts";
import { conduct } from "./conduction.ts";
import { OUTLINES, type OutlineName, signedDistance } from "./outlines.ts";
import { addPattern, PATTERNS, type PatternName } from "./pattern.ts";
import { bareSurface, photograph, smoothNoise } from "./surface.ts";

export const SHAPES = [...(Object.keys(OUTLINES) as OutlineName[]), "none"] as const;

/** Cut by the border, close up, beside a second trace of another age, near the table's edge, on strong grain, or on a pattern. */
export const SITUATIONS = [
  "plain",
  "cut",
  "close",
  "pair",
  "table",
  "grain",
  ...(Object.keys(PATTERNS) as PatternName[]),
] as const;

export const traceRecipe = z.strictObject({
  shape: z.enum(SHAPES).default("hand"),
  age: z.number().min(0.1).max(600).default(60),
  situation: z.enum(SITUATIONS).default("plain"),
  polarity: z.enum(["warm", "cold"]).default("warm"),
  width: z.int().min(32).max(4096).default(320),
  height: z.int().min(32).max(4096).default(240),
  seed: z.int32().default(0),
});

export type TraceRecipe = z.input<typeof traceRecipe>;

interface Placement {
  /** In pixels. */
  x: number;
  y: number;
  millimetresPerPixel: number;
  age: number;
}

function placements({ width, height, situation, age }: z.output<typeof traceRecipe>, random: Random): Placement[] {
  const fieldOfView = { close: 200, pair: 380 }[situation as string] ?? 320;
  const millimetresPerPixel = (fieldOfView * random.uniform(0.9, 1.15)) / Math.min(height, 0.75 * width);
  const at = (share: number, seconds: number): Placement => ({
    x: width * (share + random.uniform(-0.02, 0.02)),
    y: height * random.uniform(0.46, 0.54),
    millimetresPerPixel,
    age: seconds,
  });
  if (situation === "pair") return [at(0.25, age), at(0.75, age / 5)];
  return [at(situation === "cut" ? 0.94 : 0.5, age)];
}

/** The share of each pixel that was touched. */
function coverage(shape: OutlineName, canvas: Size, margin: number, place: Placement, random: Random): Image {
  const strokes = OUTLINES[shape](random);
  const angle = random.uniform(0, 2 * Math.PI);
  const side = random.index(2) ? 1 : -1;
  const cos = Math.cos(angle) * place.millimetresPerPixel;
  const sin = Math.sin(angle) * place.millimetresPerPixel;
  const touched = blankImage(canvas);
  for (let at = 0; at < touched.values.length; ) {
    const column = at % canvas.width;
    const x = column - margin - place.x;
    const y = Math.floor(at / canvas.width) - margin - place.y;
    const pixels = signedDistance(strokes, side * (cos * x + sin * y), cos * y - sin * x) / place.millimetresPerPixel;
    touched.values[at] = clamp(0.5 - pixels, 0, 1);
    at += clamp(Math.floor(0.8 * pixels), 1, canvas.width - column);
  }
  return touched;
}

/** A frame in hundredths of a kelvin, with the mask (0 or 255) of what was touched. */
export function simulateTrace(options: TraceRecipe = {}): { frame: Image; truth: Mask } {
  const recipe = traceRecipe.parse(options);
  const { shape, situation, width, height } = recipe;
  const random = seededRandom(recipe.seed);
  const kelvin = bareSurface({ width, height }, { grain: situation === "grain", table: situation === "table" }, random);
  if (situation in PATTERNS) addPattern(kelvin, situation as PatternName, random);
  const truth = blankMask(kelvin);
  if (shape === "none") return { frame: photograph(kelvin, random), truth };

  // Heat also flows in from the part of a trace that lies outside the frame.
  const margin = Math.ceil(height / 10);
  const canvas = { width: width + 2 * margin, height: height + 2 * margin };
  const visible = { x: margin, y: margin, width, height };
  // Square millimetres a second: wood, plastics and plaster.
  const material = random.uniform(0.08, 0.16);
  const alongGrain = random.index(3) === 0 ? random.uniform(1.2, 1.5) : 1;
  for (const place of placements(recipe, random)) {
    const touched = coverage(shape, canvas, margin, place, random);
    const pressure = smoothNoise(canvas, height / 14, height / 14, random);
    const contact = { ...canvas, values: touched.values.map((share, at) => share * Math.exp(0.12 * pressure[at])) };
    const perPixel = material / place.millimetresPerPixel ** 2;
    const diffusivity: [number, number] = [perPixel * alongGrain, perPixel / alongGrain];
    const rise = crop(conduct(contact, { duration: random.uniform(10, 30), age: place.age, diffusivity }), visible);
    const warmth = random.uniform(5, 9) * (recipe.polarity === "warm" ? 1 : -1);
    crop(touched, visible).values.forEach((share, at) => {
      kelvin.values[at] += warmth * rise.values[at];
      if (share > 0.5) truth.values[at] = 255;
    });
  }
  return { frame: photograph(kelvin, random), truth };
}
