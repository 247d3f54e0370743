import * as z from "zod";
import { blendWithNeighbours } from "../../image/blend-neighbours.ts";
import { histogram } from "../../image/threshold.ts";
import { defineMethod } from "../method.ts";
import { type Picture, pictureOf } from "../picture.ts";
import { classCount, fuzziness } from "./classes.ts";
import { clusterGreyLevels, labelGreyLevels } from "./grey-levels.ts";

const hardSettings = z.strictObject({
  classes: classCount,
  rounds: z.int().min(1).max(1000).default(100).describe("The most rounds of clustering"),
});

const fuzzySettings = hardSettings.extend({ fuzziness });

const stages = {
  msPerMegapixel: 100,
  split: pictureOf,
  features: ({ image, valid }: Picture) => histogram(image.values, valid),
  solve: clusterGreyLevels,
  finish: labelGreyLevels,
};

export const kmeans = defineMethod({
  ...stages,
  summary: "k-means on the grey levels",
  settings: hardSettings,
  solve: (counts, settings) => clusterGreyLevels(counts, { ...settings, fuzziness: 1 }),
});

export const fcm = defineMethod({
  ...stages,
  summary: "Fuzzy c-means on the grey levels",
  settings: fuzzySettings,
});

export const kfcm = defineMethod({
  ...stages,
  summary: "Fuzzy c-means with distances measured through a Gaussian kernel",
  settings: fuzzySettings.extend({
    kernelWidth: z.number().min(0.001).default(0.5).describe("The kernel's σ, as a share of the frame's range"),
  }),
});

/** The squared distances from a centre to a pixel and to its neighbours sum to that to their blend, plus a constant. */
export const sfcm = defineMethod({
  ...stages,
  summary: "Fuzzy c-means in which each pixel's eight neighbours have a say",
  settings: fuzzySettings.extend({
    spatialWeight: z.number().min(0).max(100).default(4).describe("The weight α of the neighbours against the pixel"),
  }),
  split: ({ image, valid }, { spatialWeight }) => ({ image: blendWithNeighbours(image, image, spatialWeight), valid }),
});
