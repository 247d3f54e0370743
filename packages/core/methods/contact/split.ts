import { blur } from "../../image/blur.ts";
import { type Box, enclosingBox, type Image, type Size } from "../../image/image.ts";
import { reduceTo } from "../../image/resample.ts";
import { extent, median, quantile, robustDeviation } from "../../numeric/statistics.ts";
import { LEAST_PROMINENCE } from "../../scene/level.ts";
import type { View } from "../../scene/view.ts";
import type { SharedSettings } from "../method.ts";
import { T } from "./tuning.ts";

/** Patches that share one age, and so one blur and one warmth. Lengths are in the pixels of `owners`. */
export interface Group {
  /** 1 for the view's high side, −1 for the other. */
  sign: number;
  peak: number;
  /** The blur that would give a plain step the steepest slope seen here. */
  edgeWidth: number;
  /** Area over perimeter, in edge widths: about 0.9 for a dot that is all blur, and 3 or more for a hand. */
  thickness: number;
  box: Box;
}

export interface Traces {
  image: Image;
  valid?: Uint8Array;
  floor: number;
  span: number;
  groups: Group[];
  /** A coarse map of which group each place belongs to, counting from 1; 0 far from all. */
  owners: Size & { values: Int32Array };
}

interface Hill extends Group {
  /** The pixels above half its peak. */
  top: number[];
  group?: number;
}

const SIDE = 120;
const SMOOTHING = 1;
/** Beside a strong trace, the surface's fit is not trusted to less than this share of it. */
const FAINTEST = { sameSide: 0.05, otherSide: 0.1 };
const MOST_HILLS = 256;

function neighboursOf(at: number, { width, height }: Size, visit: (neighbour: number) => void): void {
  const x = at % width;
  if (x > 0) visit(at - 1);
  if (x + 1 < width) visit(at + 1);
  if (at >= width) visit(at - width);
  if (at < width * (height - 1)) visit(at + width);
}

function describeHill(excess: Image, sign: number, top: number[]): Hill {
  const { width, height, values } = excess;
  const slopes = new Float32Array(top.length);
  const heights = new Float32Array(top.length);
  let [left, right, upper, lower, rim] = [width, 0, height, 0, 0];
  const peak = sign * values[top[0]];
  top.forEach((at, i) => {
    const x = at % width;
    const y = (at - x) / width;
    left = Math.min(left, x);
    right = Math.max(right, x);
    upper = Math.min(upper, y);
    lower = Math.max(lower, y);
    const dx = values[x + 1 < width ? at + 1 : at] - values[x ? at - 1 : at];
    const dy = values[y + 1 < height ? at + width : at] - values[y ? at - width : at];
    slopes[i] = Math.sqrt(dx * dx + dy * dy) / 2;
    heights[i] = sign * values[at];
    rim += slopes[i];
  });
  const plateau = quantile(heights, 0.85);
  const seen = plateau / (quantile(slopes, 0.92) * Math.sqrt(2 * Math.PI));
  // The coarse pixels, the smoothing and the differences each add to the width that is seen.
  const edgeWidth = Math.min(Math.sqrt(Math.max(seen ** 2 - SMOOTHING ** 2 - 0.4, 0.2)), SIDE / 8);
  const thickness = (top.length * (plateau - peak / 2)) / (rim * seen) || 0;
  const box = { x: left, y: upper, width: right - left + 1, height: lower - upper + 1 };
  return { sign, peak, edgeWidth, thickness, box, top };
}

/** Each summit that stands at least twice as high as the pass to a higher one, highest first. */
function findHills(excess: Image, sign: number, least: number): Hill[] {
  const { width, values } = excess;
  const summits: number[] = [];
  for (let at = 0; at < values.length; at++) {
    const level = sign * values[at];
    if (level <= least) continue;
    let highest = true;
    neighboursOf(at, excess, (other) => {
      if (sign * values[other] > level) highest = false;
    });
    if (highest) summits.push(at);
  }
  summits.sort((a, b) => sign * (values[b] - values[a]));
  const hills: Hill[] = [];
  const reachedFrom = new Int32Array(values.length).fill(-1);
  for (const summit of summits) {
    if (reachedFrom[summit] >= 0 || hills.length === MOST_HILLS) continue;
    const half = (sign * values[summit]) / 2;
    const top = [summit];
    let alone = true;
    reachedFrom[summit] = summit;
    for (let i = 0; i < top.length; i++) {
      neighboursOf(top[i], excess, (other) => {
        if (sign * values[other] <= half || reachedFrom[other] === summit) return;
        if (reachedFrom[other] >= 0) alone = false;
        else reachedFrom[top[top.push(other) - 1]] = summit;
      });
    }
    if (alone) hills.push(describeHill(excess, sign, top));
  }
  return width > 0 ? hills : [];
}

function gapBetween(a: Box, b: Box): number {
  const apart = (start: number, length: number, otherStart: number, otherLength: number): number =>
    Math.max(start - otherStart - otherLength, otherStart - start - length, 0);
  return Math.hypot(apart(a.x, a.width, b.x, b.width), apart(a.y, a.height, b.y, b.height));
}

/** Whether a hill is likely to be from the same touch as a larger one. A thin hill cannot show its own blur. */
function belongTogether(large: Hill, small: Hill): boolean {
  const [heights, widths] = [small.peak / large.peak, small.edgeWidth / large.edgeWidth].map((ratio) =>
    Math.abs(Math.log(ratio)),
  );
  const thin = small.thickness < 1.6;
  const near = gapBetween(large.box, small.box) < T.reach * Math.max(large.edgeWidth, small.edgeWidth);
  return (
    large.sign === small.sign &&
    near &&
    (thin ? widths < 0.8 && (heights < 0.8 || small.peak < large.peak) : heights < 0.3 && widths < 0.25)
  );
}

function gatherHills(found: Hill[]): Hill[][] {
  const hills = found.toSorted((a, b) => b.top.length * b.peak - a.top.length * a.peak);
  const waiting = new Set(hills);
  const groups: Hill[][] = [];
  for (const leader of hills) {
    if (!waiting.delete(leader)) continue;
    const members = [leader];
    for (const member of members) {
      for (const other of waiting) {
        const nearerRival = hills.some(
          (rival) =>
            !members.includes(rival) &&
            rival.thickness >= 1.6 &&
            rival !== other &&
            belongTogether(rival, other) &&
            gapBetween(rival.box, other.box) < gapBetween(member.box, other.box),
        );
        if (belongTogether(member, other) && !(other.thickness < 1.6 && nearerRival)) {
          members.push(other);
          waiting.delete(other);
        }
      }
    }
    groups.push(members);
  }
  return groups;
}

/** Spreads each group from its hilltops over the slopes that fall away from them, and a margin beyond. */
function claimSlopes(excess: Image, members: Hill[][], noiseLevel: number): Pick<Traces, "groups" | "owners"> {
  const { width, height, values } = excess;
  const owners = new Int32Array(values.length);
  const beyond = new Uint8Array(values.length);
  const queue: number[] = [];
  const groups = members.map((hills, index): Group => {
    for (const { top } of hills) for (const at of top) owners[queue[queue.push(at) - 1]] = index + 1;
    const weights = hills.map(({ top, peak }) => top.length * peak);
    const average = (key: "edgeWidth" | "thickness"): number =>
      hills.reduce((sum, hill, i) => sum + hill[key] * weights[i], 0) / weights.reduce((a, b) => a + b);
    const peak = Math.max(...hills.map((hill) => hill.peak));
    return {
      sign: hills[0].sign,
      peak,
      edgeWidth: average("edgeWidth"),
      thickness: average("thickness"),
      box: enclosingBox(hills.map((hill) => hill.box)),
    };
  });
  const bounds = groups.map(() => [width, height, 0, 0]);
  for (const at of queue) {
    const index = owners[at] - 1;
    const { sign, peak, edgeWidth } = groups[index];
    const x = at % width;
    const y = (at - x) / width;
    const box = bounds[index];
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], y);
    if (beyond[at] >= T.margin * edgeWidth + 1) continue;
    neighboursOf(at, excess, (other) => {
      if (owners[other]) return;
      owners[other] = index + 1;
      beyond[other] = sign * values[other] > Math.max(0.2 * peak, noiseLevel) ? 0 : beyond[at] + 1;
      queue.push(other);
    });
  }
  bounds.forEach(([x, y, right, bottom], index) => {
    groups[index].box = { x, y, width: right - x + 1, height: bottom - y + 1 };
  });
  return { groups, owners: { width, height, values: owners } };
}

export function findTraces(view: View, { polarity }: SharedSettings): Traces | undefined {
  const excess = blur(reduceTo(view.image, SIDE), SMOOTHING);
  // A scene that was not levelled has no floor of its own.
  const floor = view.unevenness === undefined ? median(excess.values) : view.floor;
  const unevenness = view.unevenness ?? robustDeviation(excess.values) / 3;
  for (let at = 0; at < excess.values.length; at++) excess.values[at] -= floor;
  const { max } = extent(excess.values);
  const significant = LEAST_PROMINENCE * unevenness;
  const hills = [
    ...findHills(excess, 1, Math.max(Math.min(significant, max / 2), FAINTEST.sameSide * max)),
    ...(polarity === "auto" && view.scene === "trace"
      ? findHills(excess, -1, Math.max(significant, FAINTEST.otherSide * max))
      : []),
  ];
  if (hills.length === 0) return undefined;
  return {
    image: view.image,
    valid: view.valid,
    floor,
    span: view.span,
    ...claimSlopes(excess, gatherHills(hills), 4 * unevenness),
  };
}
