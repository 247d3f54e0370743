import { squaredDistances } from "../image/distance.ts";
import type { Mask } from "../image/image.ts";

const ALPHA = 1 / 9;

/** Pratt's figure of merit: 1 for the ideal edges, less for each displaced, missing or extra pixel. Two empty maps score 1. */
export function prattMerit(found: Mask, ideal: Mask): number {
  const distances = squaredDistances(ideal).values;
  let [credit, foundCount, idealCount] = [0, 0, 0];
  for (let at = 0; at < distances.length; at++) {
    if (ideal.values[at]) idealCount++;
    if (!found.values[at]) continue;
    foundCount++;
    credit += 1 / (1 + ALPHA * distances[at]);
  }
  return foundCount + idealCount === 0 ? 1 : credit / Math.max(foundCount, idealCount);
}
