import { blur } from "../image/blur.ts";
import type { Image } from "../image/image.ts";
import { difference, SQUARE, spread } from "../image/morphology.ts";
import { enlarge, reduceTo } from "../image/resample.ts";
import { quantile } from "../numeric/statistics.ts";
import { type Survey, standingSide, surveySurface } from "./level.ts";
import type { Marks } from "./marks.ts";
import { leftOfSeams, type Seams } from "./seams.ts";

/** Seams and marks are looked for on a grid with this many cells on its shorter side. */
const SIDE = 160;
const SMOOTHING = 0.7;
/** Within a pattern the ground climbs no more than this many seams' depths in this many cells. A body's outline does. */
const STEEPEST = { depths: 2.5, cells: 3 };

export function patternGrid({ mended }: Survey): Image {
  return blur(reduceTo(mended, SIDE), SMOOTHING);
}

/** A survey that takes what is left of the seams for unevenness. `source` is in the unit of their grid. */
function surveyBetween(seams: Seams, source: Image): Survey {
  const survey = surveySurface(source);
  const left = leftOfSeams(seams, standingSide(survey.surface, "auto") ?? "warm") / survey.span;
  return { ...survey, surface: { ...survey.surface, unevenness: Math.max(survey.surface.unevenness, left) } };
}

/** Whether something with an outline of its own, too large for a mark, is left in the ground. */
export function hasCliff({ ground }: Marks, { depth }: Seams): boolean {
  const climbs = difference(spread(ground, SQUARE, STEEPEST.cells), ground);
  return quantile(climbs.values, 0.99) > STEEPEST.depths * depth;
}

/** Whether the ground still holds a hill: an old hand, say, of which only the fingers pass for marks. */
export function hasHill({ ground }: Marks, seams: Seams): boolean {
  return standingSide(surveyBetween(seams, ground).surface, "auto") !== undefined;
}

/** The survey of the same frame with its seams closed. */
export function surveyWithout(seams: Seams, { mended, span }: Survey): Survey {
  const seamless = surveyBetween(seams, difference(mended, enlarge(seams.relief, mended)));
  return { ...seamless, span: seamless.span * span };
}
