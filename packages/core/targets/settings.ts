import * as z from "zod";

const polygons = z.array(z.array(z.tuple([z.number(), z.number()])).min(3)).default([]);

export const targetSettings = z.strictObject({
  minContrast: z.number().min(0).default(0).describe("Least difference from the surroundings, in the frame's unit"),
  minArea: z.number().min(0).default(0).describe("Least area of a target, in pixels"),
  maxArea: z.number().positive().optional().describe("Greatest area of a target, in pixels"),
  pixelSize: z.number().positive().optional().describe("The side of one pixel on the surface, in metres"),
  within: polygons.describe("Polygons of [x, y] corners to look in; none means the whole frame"),
  ignore: polygons.describe("Polygons of [x, y] corners to leave out"),
});

export type TargetSettings = z.output<typeof targetSettings>;
