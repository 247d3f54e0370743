import type { Random } from "../numeric/random.ts";

/** A segment whose radius changes from one end to the other, in millimetres. A hole is cut out of the other strokes. */
export interface Stroke {
  from: [x: number, y: number, radius: number];
  to: [x: number, y: number, radius: number];
  hole?: boolean;
}

function disc(x: number, y: number, radius: number): Stroke {
  return { from: [x, y, radius], to: [x, y, radius] };
}

/** From a point, at an angle in radians clockwise from straight up. */
function ray([x, y, radius]: Stroke["from"], angle: number, length: number, endRadius: number): Stroke {
  return { from: [x, y, radius], to: [x + length * Math.sin(angle), y - length * Math.cos(angle), endRadius] };
}

function fingers(random: Random): Stroke[] {
  const spread = random.uniform(0.13, 0.26);
  const four = [64, 72, 67, 52].map((length, finger) => {
    const angle = (finger - 1.3) * spread + random.uniform(-0.03, 0.03);
    return ray([21 * finger - 31, [-14, -18, -15, -6][finger], 9], angle, length * random.uniform(0.93, 1.07), 7.3);
  });
  return [...four, ray([-28, 46, 14], random.uniform(-1.2, -0.75), random.uniform(58, 68), 8.5)];
}

function hand(random: Random): Stroke[] {
  const knuckles: Stroke = { from: [-20, 0, 21], to: [21, 4, 20] };
  return [...fingers(random), knuckles, disc(0, 30, random.uniform(38, 42)), { from: [-12, 52, 24], to: [14, 52, 22] }];
}

/** A cupped hand: the palm and the five fingertips touch. */
function palm(random: Random): Stroke[] {
  const tips = fingers(random).map(({ to: [x, y] }) => disc(x, y, random.uniform(8, 10)));
  return [...tips, { from: [-6, 18, 30], to: [4, 42, random.uniform(28, 34)] }];
}

function foot(random: Random): Stroke[] {
  const toes = [0, 1, 2, 3, 4].map((toe) =>
    disc(
      [-27, -2, 16, 31, 44][toe],
      [-100, -104, -98, -89, -76][toe] + random.uniform(-2, 2),
      toe ? 8.6 - 0.5 * toe : 13.5,
    ),
  );
  const arch = random.uniform(11, 18);
  return [
    ...toes,
    { from: [-19, -56, 24], to: [22, -46, 22] },
    { from: [24, -40, arch + 4], to: [12, 55, arch] },
    { from: [5, 66, 26], to: [3, 84, random.uniform(24, 28)] },
  ];
}

function spanner(random: Random): Stroke[] {
  const half = random.uniform(60, 80);
  const shaft = random.uniform(7, 10);
  const jaws = { ...ray([0, -half - 2, 9], random.uniform(-0.3, 0.3), 30, 9), hole: true };
  return [
    { from: [0, -half, shaft], to: [0, half, shaft] },
    disc(0, -half, 23),
    disc(0, half, 19),
    jaws,
    { ...disc(0, half, 9.5), hole: true },
  ];
}

/** A mug's foot ring. */
function ring(random: Random): Stroke[] {
  const radius = random.uniform(36, 48);
  return [disc(0, 0, radius), { ...disc(0, 0, radius - random.uniform(10, 15)), hole: true }];
}

/** Presses on a keypad of three keys by four. */
function presses(random: Random): Stroke[] {
  const keys = new Set(Array.from({ length: 4 + random.index(4) }, () => random.index(12)));
  return [...keys].map((key) => {
    const radius = random.uniform(6, 8);
    return ray([32 * ((key % 3) - 1), 32 * (Math.floor(key / 3) - 1.5), radius], random.uniform(-0.4, 0.4), 4, radius);
  });
}

/** Each gives a different individual every time, upright and centred. */
export const OUTLINES = { hand, foot, spanner, presses, palm, ring };

export type OutlineName = keyof typeof OUTLINES;

function distanceToStroke({ from, to }: Stroke, x: number, y: number): number {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const along = Math.min(Math.max(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
  const radius = from[2] + along * (to[2] - from[2]);
  return Math.sqrt((x - from[0] - along * dx) ** 2 + (y - from[1] - along * dy) ** 2) - radius;
}

/** Millimetres from the outline; negative inside. */
export function signedDistance(strokes: Stroke[], x: number, y: number): number {
  let solid = Infinity;
  let hole = Infinity;
  for (const stroke of strokes) {
    if (stroke.hole) hole = Math.min(hole, distanceToStroke(stroke, x, y));
    else solid = Math.min(solid, distanceToStroke(stroke, x, y));
  }
  return Math.max(solid, -hole);
}
