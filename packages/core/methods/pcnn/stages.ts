import { blankMask } from "../../image/image.ts";
import { shrink } from "../../image/shrink.ts";
import type { Optimiser, Position } from "../../numeric/optimisers/optimiser.ts";
import { seededRandom } from "../../numeric/random.ts";
import { rounded } from "../../numeric/statistics.ts";
import type { Segmentation } from "../method.ts";
import type { Picture } from "../picture.ts";
import { type FitnessName, fittestStep } from "./fitness.ts";
import { firingTimes, type Network } from "./network.ts";
import type { Range, TuningSettings } from "./settings.ts";

/** The picture averaged down to about this many pixels, for the many trial runs of a search. */
export function reducePicture({ image, valid }: Picture, { searchPixels }: { searchPixels: number }): Picture {
  const pixels = image.values.length;
  // The second term is for a strip, whose short side stops shrinking at one pixel.
  const factor = Math.ceil(
    Math.max(Math.sqrt(pixels / searchPixels), Math.max(image.width, image.height) / searchPixels),
  );
  const small = shrink(image, factor);
  if (!valid) return { image: small };
  const validShare = shrink({ ...image, values: new Float32Array(valid) }, factor);
  return { image: small, valid: Uint8Array.from(validShare.values, Math.ceil) };
}

/** The parameters, each within its range, under which the network divides the picture best. */
export function tuneNetwork<Name extends string>(
  picture: Picture,
  optimiser: Optimiser,
  ranges: Record<Name, Range>,
  networkOf: (parameters: Record<Name, number>) => Network,
  { fitness, population, rounds, seed }: TuningSettings & { seed: number },
): Record<Name, number> {
  const entries = Object.entries<Range>(ranges);
  const parametersAt = (position: Position): Record<Name, number> =>
    Object.fromEntries(
      entries.map(([name, [low, high]], d) => [name, rounded(low + position[d] * (high - low))]),
    ) as Record<Name, number>;
  const best = optimiser({
    fitness: (position) =>
      fittestStep(picture, firingTimes(picture, networkOf(parametersAt(position))), fitness).fitness,
    dimensions: entries.length,
    population,
    rounds,
    random: seededRandom(seed),
  });
  return parametersAt(best.position);
}

/** Runs the network, and takes for target every neuron that has fired by the fittest step. */
export function segmentByFiring(
  picture: Picture,
  network: Network,
  name: FitnessName,
  parameters: object,
): Segmentation {
  const times = firingTimes(picture, network);
  const { step, fitness } = fittestStep(picture, times, name);
  const mask = blankMask(picture.image);
  for (let i = 0; i < times.length; i++) if (times[i] > 0 && times[i] <= step) mask.values[i] = 1;
  return { mask, diagnostics: { ...parameters, step, fitness: rounded(fitness) } };
}
