import type { Image } from "../image/image.ts";
import { mean, quantile } from "../numeric/statistics.ts";

const NOISE_SAMPLES = 1500;
/** A stuck pixel stands this many noise deviations beyond all its neighbours. */
const CLEARANCE = 8;

/** The deviation of the pixel-to-pixel noise, from a sample of second differences that leaves out edges. */
export function pixelNoise({ values }: Image): number {
  const step = Math.max(1, (values.length - 2) / NOISE_SAMPLES);
  const bends: number[] = [];
  for (let place = 1; place < values.length - 1; place += step) {
    const at = Math.floor(place);
    bends.push(Math.abs(2 * values[at] - values[at - 1] - values[at + 1]));
  }
  // A trimmed mean, as a median would move in whole counts. 0.657 is its value for unit normal noise.
  const limit = quantile(bends, 0.9);
  return mean(bends.filter((bend) => bend <= limit)) / (0.657 * Math.sqrt(6)) || 0;
}

/** Replaces, in place, each lone pixel that lies far outside the range of its neighbours. */
export function mendStuckPixels({ width, height, values }: Image, noise: number): void {
  const least = CLEARANCE * noise;
  for (let y = 0; y < height; y++) {
    const row = y * width;
    let before = values[row + 1];
    for (let at = row; at < row + width; at++) {
      const value = values[at];
      const jump = Math.abs(value - before);
      before = value;
      if (!(jump > least)) continue;
      let low = Infinity;
      let high = -Infinity;
      for (let j = Math.max(y - 1, 0); j <= Math.min(y + 1, height - 1); j++) {
        for (let i = Math.max(at - row - 1, 0); i <= Math.min(at - row + 1, width - 1); i++) {
          if (j * width + i === at) continue;
          low = Math.min(low, values[j * width + i]);
          high = Math.max(high, values[j * width + i]);
        }
      }
      if (Math.max(value - high, low - value) > Math.max(least, 2 * (high - low)))
        before = values[at] = (low + high) / 2;
    }
  }
}
