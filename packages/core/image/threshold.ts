import { blankMask, type Image, type Mask } from "./image.ts";

const BINS = 256;

/** Where a value in 0..1 falls in a histogram. */
export function binOf(value: number, bins: number): number {
  return Math.min((value * bins) | 0, bins - 1);
}

/** Counts of values in 0..1, in 256 equal bins. */
export function histogram(values: Float32Array, valid?: Uint8Array): Uint32Array {
  const counts = new Uint32Array(BINS);
  for (let i = 0; i < values.length; i++) {
    if (valid === undefined || valid[i]) counts[binOf(values[i], BINS)]++;
  }
  return counts;
}

/** Otsu's threshold in 0..1: the cut with the largest between-class variance, midway across a gap of empty bins. */
export function otsuThreshold(counts: Uint32Array): number {
  let total = 0;
  let totalMoment = 0;
  for (let bin = 0; bin < BINS; bin++) {
    total += counts[bin];
    totalMoment += bin * counts[bin];
  }
  let [below, moment, best, first, last] = [0, 0, -1, BINS / 2, BINS / 2];
  for (let bin = 0; bin < BINS - 1; bin++) {
    below += counts[bin];
    moment += bin * counts[bin];
    if (below === 0 || below === total) continue;
    const between = (totalMoment * below - moment * total) ** 2 / (below * (total - below));
    if (between > best) [best, first] = [between, bin + 1];
    if (between === best) last = bin + 1;
  }
  return (first + last) / 2 / BINS;
}

export function maskAbove(image: Image, threshold: number): Mask {
  const mask = blankMask(image);
  const { values } = image;
  for (let i = 0; i < values.length; i++) if (values[i] > threshold) mask.values[i] = 1;
  return mask;
}
