import { readdirSync, readFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { overlap } from "../../packages/core/metrics.ts";
import { mean } from "../../packages/core/numeric/statistics.ts";
import { heatmask, scratchFolder } from "./cli.ts";
import { decodeMask } from "./masks.ts";

/** A path in the reference data, which belongs to others and is kept outside the repository. */
export const dataPath = (...parts) => resolve(process.env.HEATMASK_DATA ?? "../shared/data", ...parts);

/** Runs `heatmask extract` on a labelled set, and gives the mean IoU of the masks that it writes. */
export async function scoreSet(set, ...flags) {
  const out = scratchFolder();
  const { code, stderr } = await heatmask("extract", dataPath(set, "images"), "--out", out, ...flags);
  if (code !== 0) throw new Error(stderr);
  const scores: number[] = [];
  for (const name of readdirSync(dataPath(set, "images"))) {
    const truth = await decodeMask(readFileSync(dataPath(set, "masks", `${parse(name).name}.png`)));
    scores.push(overlap(await decodeMask(readFileSync(join(out, `${name}.mask.png`))), truth).iou);
  }
  return mean(scores);
}
