import * as z from "zod";

export type Range = [low: number, high: number];

function range(of: string, usual: Range, least: number, most: number): z.ZodType<Range, Range | undefined> {
  const bound = z.number().min(least).max(most);
  return z
    .tuple([bound, bound])
    .refine(([low, high]) => low <= high, "the lower bound must come first")
    .default(usual)
    .describe(`Where to search for ${of}`);
}

const runSettings = z.strictObject({
  steps: z.int().min(1).max(255).default(20).describe("How many steps the network runs"),
  fitness: z
    .enum(["variance", "entropy"])
    .default("variance")
    .describe("What a division is judged by: between-class variance, or the paper's entropy"),
  fitnessBlur: z.number().min(0).max(20).default(1.5).describe("The variance is that of the frame blurred by this σ"),
});

export type RunSettings = z.output<typeof runSettings>;

export const scmSettings = runSettings.extend({
  memory: z.number().min(0).max(0.99).default(0.2).describe("The share f of its activity that a neuron keeps"),
  decay: z.number().min(0.01).max(0.99).default(0.9).describe("The share g of its threshold that a neuron keeps"),
  rise: z.number().min(0).max(1000).default(20).describe("What a pulse adds to the threshold, h"),
});

export const tuningSettings = runSettings.extend({
  beta: range("the linking strength β", [0.05, 1], 0, 100),
  alphaE: range("the threshold's rate of decay α_E", [0.08, 0.3], 0.001, 5),
  vE: range("the threshold's rise after a pulse, V_E", [1, 50], 0, 1000),
  population: z.int().min(2).max(200).default(10).describe("How many candidates the optimiser keeps"),
  rounds: z.int().min(0).max(500).default(10).describe("How many rounds the optimiser runs"),
  searchPixels: z
    .int()
    .min(256)
    .default(5000)
    .describe("The search runs on the frame reduced to about this many pixels"),
});

export type TuningSettings = z.output<typeof tuningSettings>;

export const agkSettings = tuningSettings.extend({
  sigma: range("the kernel's σ, in pixels", [0.5, 2], 0.1, 20),
  lambda: range("λ, the kernel's height over its width", [1, 2], 0.1, 10),
  medianRadius: z.int().min(0).max(20).default(2).describe("The closing median filter's radius; 0 turns it off"),
});
