import { rangeOf } from "../../kernels/levels.ts";
import { blur } from "../image/blur.ts";
import type { Image } from "../image/image.ts";
import { closing, difference, negated, SQUARE, type Step } from "../image/morphology.ts";
import { enlarge } from "../image/resample.ts";
import { quantile } from "../numeric/statistics.ts";
import { LEAST_PROMINENCE, type Survey } from "./level.ts";
import { scaleToUnit } from "./scale.ts";
import type { Seams } from "./seams.ts";
import type { Polarity, View } from "./view.ts";

/** What is small and stands on one side of a surface that no formula describes. */
export interface Marks {
  polarity: Polarity;
  /** The surface without them, with their side up. */
  ground: Image;
  /** How far each cell stands above the ground, or 0. */
  heights: Image;
  /** What marks beside the clearest are measured against. */
  unevenness: number;
  /** How clear the clearest stands. */
  prominence: number;
}

/** Seams, or for a surface without any, just how far it rises and falls. */
type Texture = Pick<Seams, "depth"> & Partial<Pick<Seams, "relief">>;

const DIRECTIONS: Step[] = [
  [1, 0],
  [2, 1],
  [1, 1],
  [1, 2],
  [0, 1],
  [-1, 2],
  [-1, 1],
  [-2, 1],
];
/** A mark is shorter in every direction than this share of the grid's shorter side. */
const LONGEST = 0.2;
/** Pieces are rounded towards their seams: by up to this share of the seams' depth, within this many cells. */
const SHOULDERS = { depth: 0.7, reach: 5 };
/** Touch warms, and a surface has many cool nooks of its own: unasked, cold marks must be this much clearer. */
const COLD_DOUBT = 3;
/** Untouched pieces differ by up to about their seams' depth, so the clearest mark must stand higher than that. */
const PIECE_UNEVENNESS = 1.1 / LEAST_PROMINENCE;
/** Once one mark stands clear, others need only this share of the height. */
const FURTHER_MARKS = 0.35;
const SMOOTHING = 0.8;
/** Nine tenths of normal noise lie under this many deviations. */
const NINTH_DECILE = 1.28;

/** Fills each pit that no line fits into. Steps, ramps and bars stay, as some line runs along them. */
function withoutPits(grid: Image): Image {
  const half = (LONGEST * Math.min(grid.width, grid.height)) / 2;
  const [ground, ...others] = DIRECTIONS.map((step) => closing(grid, [step], Math.ceil(half / Math.hypot(...step))));
  for (const { values } of others) {
    for (let at = 0; at < values.length; at++) ground.values[at] = Math.min(ground.values[at], values[at]);
  }
  return ground;
}

/** The level of the pieces' tops. The limit keeps a row of marks from being joined into a bar. */
function withoutShoulders(grid: Image, depth: number): Image {
  const { values } = closing(grid, SQUARE, SHOULDERS.reach);
  return { ...grid, values: values.map((top, at) => Math.min(top, grid.values[at] + SHOULDERS.depth * depth)) };
}

function marksOfSide(closed: Image, { depth, relief }: Texture, polarity: Polarity, doubt = 1): Marks {
  const upright = polarity === "warm" ? closed : negated(closed);
  const ground = negated(withoutPits(negated(relief ? withoutShoulders(upright, depth) : upright)));
  const heights = { ...ground, values: difference(upright, ground).values.map((height) => Math.max(height, 0)) };
  const usual = quantile(heights.values, 0.9) / NINTH_DECILE;
  const ofPieces = PIECE_UNEVENNESS * depth;
  const prominence = rangeOf(heights.values).max / (doubt * Math.max(usual, ofPieces));
  return { polarity, ground, heights, prominence, unevenness: doubt * Math.max(usual, FURTHER_MARKS * ofPieces) };
}

export function standsClear({ prominence }: Marks): boolean {
  return prominence > LEAST_PROMINENCE;
}

/** The marks on the side that is wanted, or on the one where they stand clearest. */
export function findMarks(grid: Image, texture: Texture, wanted: Polarity | "auto"): Marks {
  const closed = blur(texture.relief ? difference(grid, texture.relief) : grid, SMOOTHING);
  if (wanted !== "auto") return marksOfSide(closed, texture, wanted);
  const [warm, cold] = [marksOfSide(closed, texture, "warm"), marksOfSide(closed, texture, "cold", COLD_DOUBT)];
  return standsClear(cold) && cold.prominence > warm.prominence ? cold : warm;
}

/** The marks as a trace on a level surface, if any stands clear. */
export function viewMarks(marks: Marks, survey: Survey): View | undefined {
  if (!standsClear(marks)) return undefined;
  const { heights, polarity, unevenness } = marks;
  const { image, span, zero } = scaleToUnit(enlarge(heights, survey.mended), "warm");
  const surface = { unevenness: unevenness / span, noise: survey.noise / span, isLocal: true };
  return { scene: "trace", image, polarity, span: span * survey.span, floor: zero, surface };
}
