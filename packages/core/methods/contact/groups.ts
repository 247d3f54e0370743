import { type Box, boxOf, type Image, type Size } from "../../image/image.ts";
import { findNeighbours, type Hill } from "./hills.ts";

/** Hills from one touch, which share a blur and a warmth. Its box takes in their slopes and a margin of bare surface. */
export type Group = Omit<Hill, "top">;

export interface Grouping {
  groups: Group[];
  /** Which group each coarse pixel belongs to, counting from 1; 0 far from all. */
  owners: Size & { values: Int32Array };
}

/** A hill thinner than this cannot show its own blur, and borrows that of a neighbour. */
const THIN = 1.65;
/** In edge widths: how far apart the hills of one touch can be, and how much bare surface a fit needs. */
const REACH = 16;
const MARGIN = 2.5;

function gapBetween(a: Box, b: Box): number {
  const acrossX = Math.max(a.x - b.x - b.width, b.x - a.x - a.width, 0);
  return Math.hypot(acrossX, Math.max(a.y - b.y - b.height, b.y - a.y - a.height, 0));
}

/** Whether two hills could come from one touch. A fingertip may be far fainter than its palm, and looks sharper. */
function areAlike(large: Hill, small: Hill): boolean {
  const heights = Math.log(small.peak / large.peak);
  const widths = Math.abs(Math.log(small.edgeWidth / large.edgeWidth));
  if (small.thickness >= THIN) return Math.abs(heights) < 0.3 && widths < 0.25;
  return large.thickness >= THIN ? heights < 0.5 && widths < 1.5 : Math.abs(heights) < 0.7 && widths < 0.6;
}

/** Joins the nearest pairs first. A pair of thin hills cannot join two groups that each have a thick one. */
function gather(hills: Hill[]): Hill[][] {
  const bySize = hills.toSorted((a, b) => b.top.length * b.peak - a.top.length * a.peak);
  const pairs = bySize.flatMap((large, i) =>
    bySize
      .slice(i + 1)
      .map((small) => ({ large, small, gap: gapBetween(large.box, small.box) }))
      .filter(
        ({ small, gap }) => small.sign === large.sign && gap < REACH * Math.max(large.edgeWidth, small.edgeWidth, 1),
      ),
  );
  const groupOf = new Map(bySize.map((hill) => [hill, [hill]]));
  for (const { large, small } of pairs.sort((a, b) => a.gap - b.gap)) {
    const [one, other] = [large, small]
      .map((hill) => groupOf.get(hill) as Hill[])
      .sort((a, b) => bySize.indexOf(a[0]) - bySize.indexOf(b[0]));
    if (one === other || !areAlike(one[0], other[0])) continue;
    one.push(...other);
    for (const hill of other) groupOf.set(hill, one);
  }
  return [...new Set(groupOf.values())];
}

function describeGroup(hills: Hill[]): Group {
  const total = hills.reduce((sum, { top, peak }) => sum + top.length * peak, 0);
  const average = (key: "edgeWidth" | "thickness"): number =>
    hills.reduce((sum, hill) => sum + (hill[key] * hill.top.length * hill.peak) / total, 0);
  const peak = Math.max(...hills.map((hill) => hill.peak));
  return {
    sign: hills[0].sign,
    peak,
    edgeWidth: average("edgeWidth"),
    thickness: average("thickness"),
    box: hills[0].box,
  };
}

/** Gathers hills into groups, and spreads each from its hilltops over its slopes and a margin beyond. */
export function groupHills(excess: Image, hills: Hill[], noiseLevel: number): Grouping {
  const members = gather(hills);
  const groups = members.map(describeGroup);
  const claimed = members.map((own) => own.flatMap((hill) => hill.top));
  const owners = new Int32Array(excess.values.length);
  claimed.forEach((pixels, index) => {
    for (const at of pixels) owners[at] = index + 1;
  });

  const queue = ([] as number[]).concat(...claimed);
  const pastSlope = new Uint8Array(owners.length);
  const around = new Int32Array(4);
  for (const at of queue) {
    const { sign, peak, edgeWidth } = groups[owners[at] - 1];
    if (pastSlope[at] >= MARGIN * edgeWidth + 1) continue;
    findNeighbours(at, excess, around);
    for (let k = 0; k < 4; k++) {
      const other = around[k];
      if (owners[other]) continue;
      owners[other] = owners[at];
      pastSlope[other] = sign * excess.values[other] > Math.max(0.2 * peak, noiseLevel) ? 0 : pastSlope[at] + 1;
      claimed[owners[at] - 1].push(other);
      queue.push(other);
    }
  }
  return {
    groups: groups.map((group, index) => ({ ...group, box: boxOf(claimed[index], excess.width) })),
    owners: { width: excess.width, height: excess.height, values: owners },
  };
}
