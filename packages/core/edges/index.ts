import { resident, withScratch } from "../../kernels/arena.ts";
import { rangeOf, rescale } from "../../kernels/levels.ts";
import { fillMissing } from "../image/fill.ts";
import { blankMask, type Image, type Mask } from "../image/image.ts";
import { mendStuckPixels } from "../scene/stuck-pixels.ts";
import { slopeMaxima, zeroCrossings } from "./locate.ts";
import { measureNoise, slopeNoise, slopeQuantile } from "./noise.ts";
import { lssvmOperators, SOBEL } from "./operators.ts";
import type { EdgeSettings } from "./settings.ts";
import { chooseSmoothing } from "./smoothing.ts";
import { fitSurface } from "./surface.ts";
import { tidyEdges } from "./tidy.ts";

/** Smoothing pulls a curved edge inwards, and the Laplacian pushes it out; this much of the latter's extra term helps. */
const SIDEWAYS = 0.2;
/** However little noise there is, slopes under this share of the steepest are texture. */
const FAINTEST = 0.14;
/** Single precision leaves slopes this small on an even ramp. */
const PRECISION = 1e-5;
/** An edge that passes the threshold somewhere is followed down to this share of it. */
const FOLLOWED = 0.6;

/**
 * Edges one pixel wide, at 255, by a mixed-kernel least-squares SVM fit: filter, threshold the gradient, find the zero
 * crossings, keep what is in both, tidy. The outermost pixels and missing pixels are never edges.
 */
export function findEdges(frame: Image, settings: EdgeSettings): Mask {
  const { width, height } = frame;
  const { min, max } = rangeOf(frame.values);
  if (width < 3 || height < 3 || !(max > min)) return blankMask(frame);
  const [operators, locate] =
    settings.method === "canny" ? [SOBEL, slopeMaxima] : [lssvmOperators(settings), zeroCrossings];
  return withScratch(() => {
    const filled = fillMissing(frame);
    const values = resident(filled.values);
    rescale(values, min, max - min);
    const image = { width, height, values };
    const noise = measureNoise(frame) / (max - min);
    mendStuckPixels(image, noise);
    const sigma = settings.smoothing ?? chooseSmoothing(image, noise);
    const surface = fitSurface(image, sigma, operators, SIDEWAYS);
    const steep = Math.max(
      settings.threshold * slopeNoise(surface, operators.x, noise),
      FAINTEST * slopeQuantile(surface, 0.998),
      PRECISION,
    );
    const found = locate(surface, FOLLOWED * steep);
    if (filled !== frame) found.values = found.values.map((edge, at) => (Number.isNaN(frame.values[at]) ? 0 : edge));
    return tidyEdges(found, surface, steep);
  });
}
