import { blur } from "../../image/blur.ts";
import { flood } from "../../image/flood.ts";
import {
  type Box,
  blankImage,
  blankMask,
  boxOf,
  crop,
  growBox,
  type Image,
  type Mask,
  type Size,
} from "../../image/image.ts";
import { sampleAt } from "../../image/resample.ts";
import { maskAbove } from "../../image/threshold.ts";
import type { Candidate } from "./candidates.ts";
import { cutOutline, LEAST_STEP, reachOf, type Shades, shadesOf } from "./cut-outline.ts";
import { reliefOf } from "./relief.ts";
import { reduced } from "./search.ts";

/** How far up from the ground's shade to the object's a pixel on the cut must be. */
const RIM_SHARE = 0.12;
/** Ground to keep in a crop, beyond the cut's reach. */
const MARGIN = 6;

/** The value above which a pixel is inside: open to either verdict on the cut, and out of reach a pixel or two away. */
function thresholdsOf(inside: Image, { object, ground, contrast }: Shades): Image {
  const thresholds = blur(inside, 0.8);
  const { values } = thresholds;
  for (let i = 0; i < values.length; i++) {
    const outwards = 1 - 2 * values[i];
    const squared = outwards * outwards;
    const share = RIM_SHARE + outwards / (3 * (1.001 - squared * squared));
    values[i] = ground[i] + share * Math.max(object[i] - ground[i], LEAST_STEP * contrast);
  }
  return thresholds;
}

/** Sets the frame's pixels that exceed the thresholds, which cover this box of the grid. */
function paintAbove(mask: Mask, image: Image, thresholds: Image, box: Box, grid: Size): void {
  const [zoomX, zoomY] = [image.width / grid.width, image.height / grid.height];
  const [left, right] = [Math.round(box.x * zoomX), Math.round((box.x + box.width) * zoomX)];
  for (let y = Math.round(box.y * zoomY); y < Math.round((box.y + box.height) * zoomY); y++) {
    const row = (y + 0.5) / zoomY - 0.5 - box.y;
    for (let x = left, at = y * image.width + left; x < right; x++, at++) {
      if (image.values[at] > sampleAt(thresholds, (x + 0.5) / zoomX - 0.5 - box.x, row)) mask.values[at] = 1;
    }
  }
}

/** A region drawn as ones, on a crop with room for its outline to move. */
function drawRegion(pixels: number[], grid: Size): { box: Box; rough: Image } {
  const box = growBox(boxOf(pixels, grid.width), Math.ceil(reachOf(Math.sqrt(pixels.length))) + MARGIN, grid);
  const rough = blankImage(box);
  for (const at of pixels)
    rough.values[(Math.floor(at / grid.width) - box.y) * box.width + (at % grid.width) - box.x] = 1;
  return { box, rough };
}

/** Each region's outline, redrawn on the grid and then placed to the frame's own pixel. */
export function outlineObjects(image: Image, grid: Size, objects: Candidate[]): Mask {
  const mask = blankMask(image);
  const small = reduced(image, grid);
  const smooth = blur(small, 0.4);
  const { levels } = reliefOf(small);
  const reached = blankMask(grid);
  const regions = objects.map(({ seed, level }) => flood(levels, seed, level, reached));
  const taken = { ...grid, values: new Float32Array(reached.values) };
  for (const pixels of regions) {
    const { box, rough } = drawRegion(pixels, grid);
    const part = crop(smooth, box);
    const shades = shadesOf(part, rough, crop(taken, box));
    const inside = cutOutline(part, maskAbove(rough, 0), shades, Math.sqrt(pixels.length));
    paintAbove(mask, image, thresholdsOf(inside, shades), box, grid);
  }
  return mask;
}
