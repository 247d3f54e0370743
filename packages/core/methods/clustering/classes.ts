import * as z from "zod";
import { blankMask, type Mask } from "../../image/image.ts";
import { histogram, otsuThreshold } from "../../image/threshold.ts";
import { rounded } from "../../numeric/statistics.ts";
import type { Segmentation } from "../method.ts";
import type { Picture } from "../picture.ts";

export const classCount = z.int().min(2).max(255).default(2).describe("How many classes to cluster the pixels into");

export const fuzziness = z.number().min(1).max(10).default(2).describe("The exponent p on the memberships");

/** The classes that have any pixel, darkest first. */
function rankClasses({ image, valid }: Picture, classes: Uint8Array): { id: number; mean: number }[] {
  const sums = new Float64Array(256);
  const counts = new Uint32Array(256);
  for (let i = 0; i < classes.length; i++) {
    if (valid && !valid[i]) continue;
    sums[classes[i]] += image.values[i];
    counts[classes[i]]++;
  }
  return Array.from(sums, (sum, id) => ({ id, mean: sum / counts[id] }))
    .filter(({ id }) => counts[id] > 0)
    .sort((a, b) => a.mean - b.mean);
}

/**
 * Numbers the classes from 1, darkest first, with 0 where nothing was searched. The target is the classes whose mean is
 * above Otsu's threshold: always the brightest and never the darkest, so a single class has none.
 */
export function segmentClasses(picture: Picture, classes: Uint8Array): Segmentation & { labels: Mask } {
  const { image, valid } = picture;
  const ranked = rankClasses(picture, classes);
  const threshold = otsuThreshold(histogram(image.values, valid));
  const above = ranked.filter(({ mean }) => mean > threshold).length;
  const lastBackground = Math.max(ranked.length - Math.max(above, 1), 1);

  const labelOf = new Uint8Array(256);
  ranked.forEach(({ id }, rank) => {
    labelOf[id] = rank + 1;
  });
  const [labels, mask] = [blankMask(image), blankMask(image)];
  for (let i = 0; i < classes.length; i++) {
    if (valid && !valid[i]) continue;
    labels.values[i] = labelOf[classes[i]];
    if (labels.values[i] > lastBackground) mask.values[i] = 1;
  }
  const diagnostics = { classMeans: ranked.map(({ mean }) => rounded(mean)), firstTargetClass: lastBackground + 1 };
  return { mask, labels, diagnostics };
}
