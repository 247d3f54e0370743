import * as z from "zod";

export const shapeSettings = z.strictObject({
  descriptor: z
    .enum(["rich", "radial"])
    .default("rich")
    .describe("radial is the paper's: distances from the centre alone"),
  sparsity: z.number().min(0).max(1).default(0.4).describe("μ: more makes fewer examples take part"),
  tolerance: z
    .number()
    .positive()
    .default(1)
    .describe("Scales how far a shape may be from its class and not be unknown"),
  silhouettes: z
    .enum(["auto", "light", "dark"])
    .default("auto")
    .describe("Which tone is the shape; auto goes by the border"),
});

export type ShapeSettings = z.output<typeof shapeSettings>;
