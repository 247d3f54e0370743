import { rounded } from "../../numeric/statistics.ts";
import { segmentClasses } from "../clustering/classes.ts";
import { defineMethod } from "../method.ts";
import { pictureOf } from "../picture.ts";
import { classifyPixels } from "./classify.ts";
import { learnDictionary } from "./learn.ts";
import { samplePatches } from "./sample.ts";
import { sccSettings } from "./settings.ts";

/** Song, Ma, Qin and Xiao (2013). docs/methods.md marks where we depart from the paper. */
export const scc = defineMethod({
  summary: "Sparse coding of patches, with fuzzy clustering of the atoms and a spatial constraint",
  settings: sccSettings,
  msPerMegapixel: 900,
  split: pictureOf,
  features: samplePatches,
  solve: learnDictionary,
  finish(picture, learned, settings) {
    const { diagnostics, ...masks } = segmentClasses(picture, classifyPixels(picture.image, learned, settings));
    return { ...masks, diagnostics: { ...diagnostics, objective: learned.objective.map((value) => rounded(value)) } };
  },
});
