import * as z from "zod";
import { blur } from "../../image/blur.ts";
import { maskAbove } from "../../image/threshold.ts";
import { defineMethod } from "../method.ts";

/** Its threshold is as large as the frame and cheaper to make than to store, so the middle stages have nothing to do. */
export const adaptive = defineMethod({
  summary: "A local threshold: the Gaussian-weighted mean around each pixel",
  settings: z.strictObject({
    sigma: z.number().min(0.5).max(200).default(25).describe("The σ of the local mean, in pixels"),
    offset: z
      .number()
      .min(-1)
      .max(1)
      .default(0.05)
      .describe("How far above that mean a target is, as a share of the frame's range"),
  }),
  msPerMegapixel: 100,
  split: ({ image }) => image,
  features: () => null,
  solve: () => null,
  finish(image, _, { sigma, offset }) {
    const excess = blur(image, sigma);
    for (let i = 0; i < image.values.length; i++) excess.values[i] = image.values[i] - excess.values[i];
    return { mask: maskAbove(excess, offset), diagnostics: {} };
  },
});
