import { resident } from "../../kernels/arena.ts";
import { rangeOf, rescale } from "../../kernels/levels.ts";
import { crop, type Image } from "../image/image.ts";
import { reduceTo } from "../image/resample.ts";
import { scaleToUnit } from "./scale.ts";
import { removeStripes } from "./stripes.ts";
import { mendStuckPixels, pixelNoise } from "./stuck-pixels.ts";
import { fitSurface, type Surface, subtractQuadratic } from "./surface.ts";
import { findTableEdge, removeTableEdge } from "./table-edge.ts";
import type { Polarity, View } from "./view.ts";

/** The surface is fitted on an image with this many pixels on its shorter side. */
const COARSE_SIDE = 60;
/** A trace stands this many times the surface's own unevenness clear of it. */
export const LEAST_PROMINENCE = 9;
/** What stands at the very border counts for less: there the surface is extrapolated. */
const AT_BORDER = 0.6;
/** In a frame without noise, differences under this share of its range are rounding. */
const FINEST_SHARE = 0.002;

/** A frame taken as a surface with something on it. */
export interface Survey {
  /** A copy of the frame without stuck pixels or the step at a table's edge. */
  mended: Image;
  /** How much of the frame's unit a difference of 1 stands for in the survey. */
  span: number;
  noise: number;
  hasTableEdge: boolean;
  surface: Surface;
}

/** Call inside `withScratch`, which the survey does not outlive. */
export function surveySurface(filled: Image): Survey {
  const mended = { width: filled.width, height: filled.height, values: resident(filled.values) };
  // In 0..1 from the start, so that the frame's unit and offset cannot reach the arithmetic.
  const range = rangeOf(mended.values);
  rescale(mended.values, range.min, range.max - range.min);
  const noise = pixelNoise(mended);
  mendStuckPixels(mended, noise);
  let coarse = reduceTo(mended, COARSE_SIDE);
  const { min, max } = rangeOf(coarse.values);
  const finest = FINEST_SHARE * (max - min);
  // A narrow table shows two edges.
  let found = 0;
  for (let edge = findTableEdge(coarse); edge && found < 2; edge = findTableEdge(coarse), found++) {
    coarse = removeTableEdge(mended, coarse, edge);
  }
  return {
    mended,
    span: range.max - range.min,
    noise: Math.max(noise, finest),
    hasTableEdge: found > 0,
    surface: fitSurface(coarse, finest),
  };
}

/** The side on which something stands clearest of the surface, if anything does. */
export function standingSide({ excess, unevenness }: Surface, wanted: Polarity | "auto"): Polarity | undefined {
  const margin = Math.floor(Math.min(excess.width, excess.height) / 12);
  const inner = rangeOf(
    crop(excess, { x: margin, y: margin, width: excess.width - 2 * margin, height: excess.height - 2 * margin }).values,
  );
  const whole = rangeOf(excess.values);
  const [min, max] = [Math.min(inner.min, AT_BORDER * whole.min), Math.max(inner.max, AT_BORDER * whole.max)];
  const side = wanted !== "auto" ? wanted : max >= -min ? "warm" : "cold";
  return (side === "warm" ? max : -min) > LEAST_PROMINENCE * unevenness ? side : undefined;
}

/** The frame less its surface. Uses up the survey. */
export function viewTrace(survey: Survey, polarity: Polarity): View {
  const { mended, surface } = survey;
  subtractQuadratic(mended, surface.shape);
  removeStripes(mended, surface.bare);
  const { image, span, zero } = scaleToUnit(mended, polarity);
  const own = { unevenness: surface.unevenness / span, noise: survey.noise / span };
  return { scene: "trace", image, polarity, span: span * survey.span, floor: zero, surface: own };
}
