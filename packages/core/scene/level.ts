import { resident } from "../../kernels/arena.ts";
import { rangeOf } from "../../kernels/levels.ts";
import { blur } from "../image/blur.ts";
import type { Image } from "../image/image.ts";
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
/** In a frame without noise, differences under this share of its range are rounding. */
const FINEST_SHARE = 0.002;

/** A frame taken as a surface with something on it. */
export interface Survey {
  /** A copy of the frame without stuck pixels or the step at a table's edge. */
  mended: Image;
  noise: number;
  surface: Surface;
}

/** Call inside `withScratch`, which the survey does not outlive. */
export function surveySurface(filled: Image): Survey {
  const mended = { width: filled.width, height: filled.height, values: resident(filled.values) };
  const noise = pixelNoise(mended);
  mendStuckPixels(mended, noise);
  let coarse = reduceTo(mended, COARSE_SIDE);
  const { min, max } = rangeOf(coarse.values);
  // A narrow table shows two edges.
  for (let edge = findTableEdge(coarse), found = 0; edge && found < 2; edge = findTableEdge(coarse), found++) {
    removeTableEdge(mended, coarse, edge);
    coarse = reduceTo(mended, COARSE_SIDE);
  }
  return { mended, noise, surface: fitSurface(blur(coarse, 0.8), FINEST_SHARE * (max - min)) };
}

/** The side on which something stands clearest of the surface, if anything does. */
export function standingSide({ excess, unevenness }: Surface, wanted: Polarity | "auto"): Polarity | undefined {
  const { min, max } = rangeOf(excess.values);
  const side = wanted !== "auto" ? wanted : max >= -min ? "warm" : "cold";
  return (side === "warm" ? max : -min) > LEAST_PROMINENCE * unevenness ? side : undefined;
}

/** The frame less its surface. Uses up the survey. */
export function viewTrace({ mended, surface }: Survey, polarity: Polarity): View {
  subtractQuadratic(mended, surface.shape);
  removeStripes(mended, surface.bare);
  const { image, span, zero } = scaleToUnit(mended, polarity);
  return { scene: "trace", image, polarity, span, floor: zero, unevenness: surface.unevenness / span };
}
