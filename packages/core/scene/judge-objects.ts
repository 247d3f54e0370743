import type { Image } from "../image/image.ts";
import { AREA_POWER, borderContact, wholeObjects } from "../methods/regions/choose-objects.ts";
import { findObjects } from "../methods/regions/find-objects.ts";
import { findPeaks, LEAST_SIGNIFICANCE } from "../methods/regions/peaks.ts";
import { prepareSearch, reduced, type Searched, type Sign, sizeWithin } from "../methods/regions/search.ts";

export interface Judgement {
  scene: "object" | "spot";
  /** Whether the targets are on the image's lower side. */
  overturn: boolean;
}

/** What one side of a frame offers, with areas as shares of the frame so that frames of any size compare. */
interface ObjectEvidence {
  /** The salience of the best object that is too large for a spot and is no part of the backdrop. */
  body: number;
  /** The greatest salience × size: a hot face or a cold shadow weighs little beside a whole body. */
  weight: number;
}

const NO_LIMITS = { minArea: 0, minContrast: 0 };
const GLANCE_CELLS = 25_000;
const LARGEST_SPOT = 250;
const MOST_BORDER_CONTACT = 2.5;
/** The significance that a spot needs to make the scene: this, and more for each unit of a body's salience. */
const SPOT_BAR = { base: 16, perSalience: 25_000 };
/** How many times stronger the lower side must be, as targets are warm unless a frame plainly says otherwise. */
const PLAINLY = { object: 10, spot: 2 };

function objectEvidence(glance: Searched, framePixels: number, sign: Sign): ObjectEvidence {
  const { grid, candidates } = findObjects(glance, glance.image, NO_LIMITS, sign);
  const cells = grid.width * grid.height;
  const evidence = { body: 0, weight: 0 };
  for (const object of wholeObjects(candidates)) {
    const share = object.area / cells;
    const salience = object.salience / cells ** AREA_POWER;
    const isEnclosed = borderContact(object) < MOST_BORDER_CONTACT;
    if (isEnclosed && share * framePixels > LARGEST_SPOT) evidence.body = Math.max(evidence.body, salience);
    if (isEnclosed || sign > 0) evidence.weight = Math.max(evidence.weight, salience * Math.sqrt(share));
  }
  return evidence;
}

/** Whether a frame that is no heat trace shows objects or spots, and on which side. Looks only for what is left open. */
export function judgeObjects(image: Image, wanted: Judgement["scene"] | "auto", mayOverturn: boolean): Judgement {
  const searched = wanted === "auto" || mayOverturn ? prepareSearch({ image, span: 1 }) : undefined;
  if (!searched) return { scene: wanted === "auto" ? "object" : wanted, overturn: false };

  const peaks = wanted === "object" ? [] : findPeaks(searched, NO_LIMITS);
  const [peak, pit] = [1, -1].map((side) =>
    peaks.reduce((best, { sign, significance }) => (sign === side ? Math.max(best, significance) : best), 0),
  );
  const isPit = mayOverturn && pit > PLAINLY.spot * Math.max(peak, LEAST_SIGNIFICANCE);
  if (wanted === "spot") return { scene: wanted, overturn: isPit };

  const glance = { image: reduced(searched.image, sizeWithin(image, GLANCE_CELLS)), span: 1 };
  const upper = objectEvidence(glance, image.values.length, 1);
  const lower = mayOverturn ? objectEvidence(glance, image.values.length, -1) : { body: 0, weight: 0 };
  const body = Math.max(upper.body, lower.body);
  const bar = body > 0 ? SPOT_BAR.base + SPOT_BAR.perSalience * body : 0;
  if ((isPit ? pit : peak) > bar) return { scene: "spot", overturn: isPit };
  return { scene: "object", overturn: lower.weight > PLAINLY.object * upper.weight };
}
