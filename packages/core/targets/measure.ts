import { type Box, enclosingBox, growBox, type Image, type Mask } from "../image/image.ts";
import { areaOf, type Patch } from "../image/patches.ts";
import type { Point } from "../image/polygon.ts";
import { deviation, mean, median, rounded } from "../numeric/statistics.ts";
import type { Polarity } from "../scene/view.ts";
import { type Outline, ringLength } from "./outline.ts";

interface Shape {
  patches: number;
  /** In pixels. */
  area: number;
  /** In pixels, around every patch and hole. */
  perimeter: number;
  /** In square metres, when the pixel size is given. */
  realArea?: number;
  /** In metres, when the pixel size is given. */
  realPerimeter?: number;
  bbox: [x: number, y: number, width: number, height: number];
  centroid: Point;
}

/** In the frame's own unit. */
interface Values {
  min: number;
  max: number;
  mean: number;
  median: number;
  deviation: number;
  /** The mean minus the median of the surroundings. */
  delta: number;
  /** A pixel that holds `max`. */
  hottest: Point;
  /** A pixel that holds `min`. */
  coldest: Point;
}

/** One thing found in a frame. */
export interface Target extends Shape, Values {
  polarity: Polarity;
  /** The class of its shape, when a gallery is given. */
  label?: string;
  /** One for each patch. */
  outline: Outline[];
}

export function measureShape(patches: Patch[], outline: Outline[], width: number, pixelSize?: number): Shape {
  const area = areaOf(patches);
  let [sumX, sumY, perimeter] = [0, 0, 0];
  for (const { runs } of patches) {
    for (let i = 0; i < runs.length; i += 2) {
      const length = runs[i + 1] - runs[i];
      sumX += length * ((runs[i] % width) + (length - 1) / 2);
      sumY += length * Math.floor(runs[i] / width);
    }
  }
  for (const rings of outline) for (const ring of rings) perimeter += ringLength(ring);
  const box = enclosingBox(patches);
  return {
    patches: patches.length,
    area,
    perimeter: rounded(perimeter, 5),
    ...(pixelSize && { realArea: rounded(area * pixelSize ** 2), realPerimeter: rounded(perimeter * pixelSize, 5) }),
    bbox: [box.x, box.y, box.width, box.height],
    centroid: [rounded(sumX / area, 6), rounded(sumY / area, 6)],
  };
}

const SURROUNDING_SAMPLES = 2000;

function backgroundIn(frame: Image, mask: Mask, box: Box, step: number): number[] {
  const samples: number[] = [];
  for (let y = box.y; y < box.y + box.height; y += step) {
    for (let at = y * frame.width + box.x, end = at + box.width; at < end; at += step) {
      if (mask.values[at] === 0 && !Number.isNaN(frame.values[at])) samples.push(frame.values[at]);
    }
  }
  return samples;
}

/** The median of the background in a margin wide enough to lie mostly outside a trace's halo. */
function surroundings(frame: Image, mask: Mask, patches: Patch[]): number {
  const around = growBox(enclosingBox(patches), Math.ceil(3 + Math.sqrt(areaOf(patches)) / 2), frame);
  const sample = (step: number): number[] => backgroundIn(frame, mask, around, step);
  const pixels = around.width * around.height;
  const sparse = sample(Math.ceil(Math.sqrt(pixels / SURROUNDING_SAMPLES)));
  // A target that nearly fills the frame leaves a sliver, which the sparse grid can miss.
  return median(sparse.length === 0 && 2 * areaOf(patches) > pixels ? sample(1) : sparse);
}

export function measureValues(frame: Image, mask: Mask, patches: Patch[]): Values {
  const values = new Float32Array(areaOf(patches));
  const source = frame.values;
  let filled = 0;
  let coldest = patches[0].runs[0];
  let hottest = coldest;
  let min = source[coldest];
  let max = min;
  for (const { runs } of patches) {
    for (let i = 0; i < runs.length; i += 2) {
      for (let at = runs[i], end = runs[i + 1]; at < end; at++) {
        const value = source[at];
        values[filled++] = value;
        if (value > max) {
          max = value;
          hottest = at;
        } else if (value < min) {
          min = value;
          coldest = at;
        }
      }
    }
  }
  const pointAt = (at: number): Point => [at % frame.width, Math.floor(at / frame.width)];
  const average = mean(values);
  return {
    min: rounded(min),
    max: rounded(max),
    mean: rounded(average),
    median: rounded(median(values)),
    deviation: rounded(deviation(values, average), 5),
    // A target that fills the frame has no surroundings.
    delta: rounded(average - surroundings(frame, mask, patches) || 0, 5),
    hottest: pointAt(hottest),
    coldest: pointAt(coldest),
  };
}
