import { maskAbove } from "../image/threshold.ts";
import { AREA_POWER, enclosureOf, wholeObjects } from "../methods/regions/choose-objects.ts";
import { findObjects } from "../methods/regions/find-objects.ts";
import { findPeaks, LEAST_SIGNIFICANCE, type Peak } from "../methods/regions/peaks.ts";
import {
  prepareSearch,
  reduced,
  type Searched,
  type Sign,
  sizeWithin,
  validShares,
} from "../methods/regions/search.ts";

export interface Judgement {
  scene: "object" | "spot";
  /** Whether the targets are on the image's lower side. */
  overturn: boolean;
  /** Set where the search met no peak and no object at all. */
  isFeatureless?: boolean;
}

/** What one side of a frame offers, with areas as shares of the frame so that frames of any size compare. */
interface ObjectEvidence {
  /** The salience of the best object that is too large for a spot. */
  body: number;
  /** The greatest salience × size: a hot face or a cold shadow weighs little beside a whole body. */
  weight: number;
}

const NO_LIMITS = { minArea: 0, minContrast: 0 };
const GLANCE_CELLS = 25_000;
const LARGEST_SPOT = 250;
/** A region that the border cuts more than this is sky or ground, and no body. */
const LEAST_ENCLOSURE = 0.2;
/** The evidence that a spot needs against a body, for each pixel: a larger frame has more chance of a false one. */
const SPOT_PER_BODY = 1.5;
/** How many times stronger the lower side must be, as targets are warm unless a frame plainly says otherwise. */
const PLAINLY = { object: 15, spot: 2 };
/** What mere texture weighs. */
const LEAST_WEIGHT = 1e-6;

function glanceAt(searched: Searched): Searched {
  const size = sizeWithin(searched.image, GLANCE_CELLS);
  const valid = searched.valid && maskAbove(validShares(searched, size), 0.5).values;
  return { image: reduced(searched.image, size), valid, span: searched.span };
}

function objectEvidence(glance: Searched, framePixels: number, sign: Sign): ObjectEvidence {
  const { grid, candidates } = findObjects(glance, glance.image, NO_LIMITS, sign);
  const cells = grid.width * grid.height;
  const evidence = { body: 0, weight: 0 };
  for (const object of wholeObjects(candidates)) {
    const share = object.area / cells;
    const salience = (enclosureOf(object) * object.salience) / cells ** AREA_POWER;
    if (share * framePixels > LARGEST_SPOT && enclosureOf(object) > LEAST_ENCLOSURE)
      evidence.body = Math.max(evidence.body, salience);
    evidence.weight = Math.max(evidence.weight, salience * Math.sqrt(share));
  }
  return evidence;
}

/** With no peak on that side, one that only just fails to count. */
function clearestPeak(peaks: Peak[], side: Sign): Pick<Peak, "significance" | "height"> {
  const none = { significance: LEAST_SIGNIFICANCE, height: 0 };
  return peaks.reduce(
    (best, peak) => (peak.sign === side && peak.significance > best.significance ? peak : best),
    none,
  );
}

/** Whether a frame that is no heat trace shows objects or spots, and on which side. Looks only for what is left open. */
export function judgeObjects(view: Searched, wanted: Judgement["scene"] | "auto", mayOverturn: boolean): Judgement {
  const { image } = view;
  const searched = wanted === "auto" || mayOverturn ? prepareSearch(view) : undefined;
  if (!searched) return { scene: wanted === "auto" ? "object" : wanted, overturn: false };

  const peaks = wanted === "object" ? [] : findPeaks(searched, NO_LIMITS);
  const [peak, pit] = [clearestPeak(peaks, 1), clearestPeak(peaks, -1)];
  const isPit = mayOverturn && pit.significance > PLAINLY.spot * peak.significance;
  if (wanted === "spot") return { scene: wanted, overturn: isPit, isFeatureless: peaks.length === 0 };

  const glance = glanceAt(searched);
  const upper = objectEvidence(glance, image.values.length, 1);
  const lower = mayOverturn ? objectEvidence(glance, image.values.length, -1) : { body: 0, weight: 0 };
  const body = Math.max(upper.body, lower.body);
  const { significance, height } = isPit ? pit : peak;
  const spot = (significance - LEAST_SIGNIFICANCE) ** 2 * height;
  if (spot > SPOT_PER_BODY * body * image.values.length) return { scene: "spot", overturn: isPit };
  const overturn = lower.weight > PLAINLY.object * Math.max(upper.weight, LEAST_WEIGHT);
  return { scene: "object", overturn, isFeatureless: peaks.length === 0 && upper.weight === 0 && !overturn };
}
