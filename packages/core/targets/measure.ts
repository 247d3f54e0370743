import { type Box, enclosingBox, growBox, type Image, type Mask } from "../image/image.ts";
import type { Patch } from "../image/patches.ts";
import { deviation, extent, mean, median, rounded } from "../numeric/statistics.ts";
import type { Polarity } from "../scene/view.ts";

/** One thing found in a frame. Values are in the frame's own unit. */
export interface Target {
  polarity: Polarity;
  patches: number;
  /** In pixels. */
  area: number;
  bbox: [x: number, y: number, width: number, height: number];
  centroid: [x: number, y: number];
  min: number;
  max: number;
  mean: number;
  median: number;
  deviation: number;
  /** The mean minus the median of the surroundings. */
  delta: number;
}

const SURROUNDING_SAMPLES = 2000;

/** The median of the background in a margin wide enough to lie mostly outside a trace's halo. */
function surroundings(frame: Image, mask: Mask, box: Box, area: number): number {
  const around = growBox(box, Math.ceil(3 + Math.sqrt(area) / 2), frame);
  const step = Math.ceil(Math.sqrt((around.width * around.height) / SURROUNDING_SAMPLES));
  const samples: number[] = [];
  for (let y = around.y; y < around.y + around.height; y += step) {
    for (let at = y * frame.width + around.x, end = at + around.width; at < end; at += step) {
      if (mask.values[at] === 0 && !Number.isNaN(frame.values[at])) samples.push(frame.values[at]);
    }
  }
  return median(samples);
}

export function measureTarget(frame: Image, mask: Mask, patches: Patch[], polarity: Polarity): Target {
  const area = patches.reduce((sum, patch) => sum + patch.area, 0);
  const values = new Float32Array(area);
  let [filled, sumX, sumY] = [0, 0, 0];
  for (const { runs } of patches) {
    for (let i = 0; i < runs.length; i += 2) {
      const length = runs[i + 1] - runs[i];
      for (let at = runs[i]; at < runs[i + 1]; at++) values[filled++] = frame.values[at];
      sumX += length * ((runs[i] % frame.width) + (length - 1) / 2);
      sumY += length * Math.floor(runs[i] / frame.width);
    }
  }
  const box = enclosingBox(patches);
  const { min, max } = extent(values);
  const average = mean(values);
  return {
    polarity,
    patches: patches.length,
    area,
    bbox: [box.x, box.y, box.width, box.height],
    centroid: [rounded(sumX / area, 6), rounded(sumY / area, 6)],
    min: rounded(min),
    max: rounded(max),
    mean: rounded(average),
    median: rounded(median(values)),
    deviation: rounded(deviation(values, average), 5),
    // A target that fills the frame has no surroundings.
    delta: rounded(average - surroundings(frame, mask, box, area) || 0, 5),
  };
}
