import type { Picture } from "../picture.ts";

/** A division of the pixels: the share that has fired, and by how much its mean grey exceeds that of the rest. */
type Fitness = (share: number, contrast: number) => number;

const FITNESSES = {
  variance: (share, contrast) => share * (1 - share) * contrast ** 2,
  entropy: (share) => -share * Math.log2(share) - (1 - share) * Math.log2(1 - share),
} satisfies Record<string, Fitness>;

export type FitnessName = keyof typeof FITNESSES;

/** The step by which the neurons that have fired make the fittest target. 0 if no step divides the pixels. */
export function fittestStep(
  { image, valid }: Picture,
  times: Uint8Array,
  name: FitnessName,
): { step: number; fitness: number } {
  const counts = new Uint32Array(256);
  const sums = new Float64Array(256);
  for (let i = 0; i < times.length; i++) {
    if (valid && !valid[i]) continue;
    counts[times[i]]++;
    sums[times[i]] += image.values[i];
  }
  const total = counts.reduce((a, b) => a + b);
  const totalSum = sums.reduce((a, b) => a + b);

  let best = { step: 0, fitness: 0 };
  for (let step = 1, fired = 0, sum = 0; step < counts.length; step++) {
    fired += counts[step];
    sum += sums[step];
    if (counts[step] === 0 || fired === total) continue;
    const fitness = FITNESSES[name](fired / total, sum / fired - (totalSum - sum) / (total - fired));
    if (fitness > best.fitness) best = { step, fitness };
  }
  return best;
}
