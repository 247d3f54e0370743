import * as z from "zod";
import { blur } from "../../image/blur.ts";
import { defineMethod, type Method } from "../method.ts";
import { otsu } from "../otsu.ts";
import type { Picture } from "../picture.ts";

const { settings: _none, ...otsuStages } = otsu as Method<object, Picture, Uint32Array, number>;

export const gaussianOtsu = defineMethod<{ sigma: number }, Picture, Uint32Array, number>({
  ...otsuStages,
  summary: "Otsu's threshold after a Gaussian blur",
  settings: z.strictObject({ sigma: z.number().min(0).max(50).default(1).describe("The blur's σ, in pixels") }),
  msPerMegapixel: 80,
  split: ({ image, valid }, { sigma }) => ({ image: blur(image, sigma), valid }),
});
