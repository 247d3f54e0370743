import * as z from "zod";

const PAPER_WIDTHS = [0.01, 0.03, 0.05, 0.1, 0.3, 0.5, 1, 1.5, 2, 3, 5, 10, 12, 15, 20];
const widths = z.array(z.number().min(1e-3)).max(64);
const share = z.number().gt(0).max(1);

export const mrmklSettings = z.strictObject({
  procedure: z
    .enum(["tuned", "printed"])
    .default("tuned")
    .describe("printed is the paper's: it changes the defaults of smoothing, centre, labelReach and stop"),
  smoothing: z.number().min(0).max(20).optional().describe("Gaussian blur beforehand, in pixels: 1, or 0 as printed"),
  centre: z
    .enum(["otsu", "half-height"])
    .optional()
    .describe("The band's centre θ: half-height for traces, otsu for other scenes and as printed"),
  bandBelow: share.default(0.1).describe("ξ₀: how far the uncertain band reaches below θ"),
  bandAbove: share.default(0.1).describe("ξ₁: how far it reaches above θ"),
  labelReach: share.optional().describe("Labelled pixels come from this close to the band: 0.05, or 1 as printed"),
  labelled: z.int().min(2).max(200).default(40).describe("r: pixels drawn from each sure region"),
  unlabelled: z.int().min(0).max(400).default(80).describe("s: pixels drawn from the band"),
  neighbours: z.int().min(1).max(50).default(6).describe("k: nearest neighbours in the position graph"),
  greyWidths: widths.min(1).default(PAPER_WIDTHS).describe("Widths of the kernels on the nine greys and their mean"),
  varianceWidths: widths.default(PAPER_WIDTHS).describe("Widths of the kernels on the variance"),
  cost: z.number().min(1e-3).max(1e5).default(100).describe("C: the price of a labelled pixel inside the margin"),
  ambient: z.number().min(1e-3).max(1e3).default(1).describe("γ_A: the weight of the kernel norm"),
  intrinsic: z.number().min(0).max(1e3).default(0.01).describe("γ_I: the weight of the graph term"),
  rounds: z.int().min(0).max(1000).default(20).describe("Most updates of the kernel weights"),
  stop: z
    .enum(["gap", "direction"])
    .optional()
    .describe("Stop on the relative duality gap, or as printed when the direction stops changing"),
  tolerance: share.default(0.01).describe("How small that gap or change must be"),
  output: z
    .enum(["threshold", "labels"])
    .default("threshold")
    .describe("Cut at the grey level that best fits the band's labels, or keep the labels themselves"),
  probes: z.int().min(10).max(100_000).default(400).describe("Band pixels classified to choose that level"),
});

export type MrmklSettings = z.output<typeof mrmklSettings>;
