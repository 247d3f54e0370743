import * as z from "zod";
import { MOST_ATOMS, MOST_ATOMS_A_CODE } from "../../../kernels/lasso.ts";
import { classCount, fuzziness } from "../clustering/classes.ts";

export const sccSettings = z.strictObject({
  classes: classCount,
  patchSize: z.literal([3, 5, 7]).default(3).describe("The side of the patch around each pixel"),
  atoms: z
    .int()
    .min(2)
    .max(MOST_ATOMS)
    .default(50)
    .describe("The dictionary's size K, raised to the number of classes"),
  nearestAtoms: z.int().min(1).max(MOST_ATOMS_A_CODE).default(3).describe("How many atoms a patch may be coded on"),
  sparsity: z.number().min(0).max(1).default(0.001).describe("The weight λ of the codes' size"),
  clusterWeight: z.number().min(0).max(1000).default(0.2).describe("The weight γ of the atoms' clustering"),
  spatialWeight: z.number().min(0).max(100).default(4).describe("The weight ρ of agreement between neighbours"),
  atomStep: z
    .number()
    .positive()
    .max(1)
    .default(0.5)
    .describe("The share η of the way to its best place that an atom moves"),
  fuzziness,
  rounds: z.int().min(1).max(1000).default(50).describe("The most rounds of learning"),
  samples: z.int().min(256).max(100_000).default(2000).describe("About how many patches to learn from"),
  detail: z
    .number()
    .min(0)
    .max(1)
    .default(0.3)
    .describe("How much of its departures from its mean a patch keeps; 1 is the paper's way"),
  keepBrightness: z
    .boolean()
    .default(true)
    .describe("Let a patch keep its brightness when it is scaled to unit length; false is the paper's way"),
});

export type SccSettings = z.output<typeof sccSettings>;
