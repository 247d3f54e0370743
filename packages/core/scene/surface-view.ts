import { withScratch } from "../../kernels/arena.ts";
import type { Image } from "../image/image.ts";
import { isCluttered, isLargerThanSpot, isRough, showsSurface } from "./is-trace.ts";
import { type Survey, standingSide, surveySurface, viewTrace } from "./level.ts";
import { findMarks, type Marks, standsClear, viewMarks } from "./marks.ts";
import { hasCliff, hasHill, patternGrid, surveyWithout } from "./pattern.ts";
import { findSeams } from "./seams.ts";
import type { Polarity, Viewing } from "./view.ts";

interface Wanted {
  scene: "trace" | "auto";
  polarity: Polarity | "auto";
}

/** The scene to look for instead of a trace, and whether the frame is an untouched surface if that finds nothing. */
interface Search {
  search: "spot" | "auto";
  isUntouched: boolean;
}

type Outcome = Viewing | Search;

/** A survey, and what it says of the frame. */
interface Reading {
  survey: Survey;
  /** Whether the frame is a bare surface, and whether a smooth one too. */
  isBare: boolean;
  isSmooth: boolean;
  /** The side on which something stands. The scene is the same whichever side the user asks for. */
  clearest?: Polarity;
}

function read(survey: Survey): Reading {
  const isBare = showsSurface(survey);
  return { survey, isBare, isSmooth: isBare && !isRough(survey), clearest: standingSide(survey.surface, "auto") };
}

function overQuadratic({ survey, isBare, isSmooth, clearest }: Reading, { scene, polarity }: Wanted): Outcome {
  const side = standingSide(survey.surface, polarity);
  if (scene === "trace") return { scene, view: side && viewTrace(survey, side) };
  // What lies past the edge of an empty table is no object, and only a point could hide on it.
  if (isSmooth && !clearest) return { search: survey.hasTableEdge ? "spot" : "auto", isUntouched: true };
  const view = clearest && isBare && viewTrace(survey, side ?? clearest);
  return view && isLargerThanSpot(view)
    ? { scene: "trace", view: side && view }
    : { search: "auto", isUntouched: false };
}

function overGround(marks: Marks, survey: Survey, { scene }: Wanted): Outcome {
  const view = viewMarks(marks, survey);
  return scene === "trace" || (view && isLargerThanSpot(view))
    ? { scene: "trace", view }
    : { search: "spot", isUntouched: !view };
}

/** Undefined where the frame is better taken as it is. */
function overPattern({ survey, isBare, clearest }: Reading, wanted: Wanted): Outcome | undefined {
  const grid = patternGrid(survey);
  const seams = findSeams(grid);
  if (!seams) {
    const isLost = wanted.scene === "trace" && !clearest && isCluttered(survey);
    return isLost
      ? overGround(findMarks(grid, { depth: survey.surface.unevenness }, wanted.polarity), survey, wanted)
      : undefined;
  }
  const seamless = read(surveyWithout(seams, survey));
  const marks = findMarks(grid, seams, wanted.polarity);
  const fits = seamless.clearest && !isCluttered(seamless.survey);
  if (hasCliff(marks, seams) && (fits || wanted.scene === "auto")) return overQuadratic(seamless, wanted);
  // Where a quadratic fits, it shows what is too faint or too wide to be a mark.
  if (fits && (standsClear(marks) ? hasHill(marks, seams) : seamless.isSmooth)) return overQuadratic(seamless, wanted);
  // A wide, old trace leaves no marks, or false ones in its gaps.
  const side = isBare && seamless.clearest && standingSide(survey.surface, wanted.polarity);
  return side && !(standsClear(marks) && marks.polarity === side) ? undefined : overGround(marks, survey, wanted);
}

/** Takes a frame as a surface with heat on it: a smooth surface if it can, and a patterned one otherwise. */
export function viewSurface(filled: Image, wanted: Wanted): Outcome {
  return withScratch(() => {
    const reading = read(surveySurface(filled));
    const patterned = reading.isSmooth && reading.clearest ? undefined : overPattern(reading, wanted);
    return patterned ?? overQuadratic(reading, wanted);
  });
}
