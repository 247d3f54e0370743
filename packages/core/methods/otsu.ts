import * as z from "zod";
import { histogram, maskAbove, otsuThreshold } from "../image/threshold.ts";
import { defineMethod } from "./method.ts";

/** Otsu (1979), doi:10.1109/TSMC.1979.4310076. */
export const otsu = defineMethod({
  summary: "One global threshold, with the largest between-class variance",
  settings: z.strictObject({}),
  msPerMegapixel: 70,
  split: ({ image, valid }) => ({ image, valid }),
  features: ({ image, valid }) => histogram(image.values, valid),
  solve: otsuThreshold,
  finish: ({ image }, threshold) => ({ mask: maskAbove(image, threshold), diagnostics: { threshold } }),
});
