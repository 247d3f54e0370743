import * as z from "zod";

export const EDGE_METHODS = ["lssvm", "canny"] as const;
export type EdgeMethod = (typeof EDGE_METHODS)[number];

export const edgeSettings = z.strictObject({
  write: z.boolean().default(false).describe("Also write each frame's edge map"),
  method: z.enum(EDGE_METHODS).default("lssvm").describe("canny is the baseline"),
  mix: z.number().min(0).max(1).default(0.5).describe("λ: the polynomial kernel's share; the Gaussian has the rest"),
  degree: z.int().min(2).max(6).default(2).describe("d: the polynomial kernel's degree"),
  width: z.number().min(0.7).max(10).default(2).describe("δ: the Gaussian kernel's width, in pixels"),
  penalty: z.number().min(0.01).max(1e6).default(10).describe("γ: how closely the surface follows the pixels"),
  smoothing: z.number().min(0.3).max(30).optional().describe("The filter's σ in pixels; measured when absent"),
  threshold: z.number().positive().default(5.5).describe("Least gradient of an edge, in deviations of the noise"),
});

export type EdgeSettings = z.output<typeof edgeSettings>;
