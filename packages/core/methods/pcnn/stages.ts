import { blur } from "../../image/blur.ts";
import { blankImage, blankMask } from "../../image/image.ts";
import type { Optimiser, Position } from "../../numeric/optimisers/optimiser.ts";
import { seededRandom } from "../../numeric/random.ts";
import { rounded } from "../../numeric/statistics.ts";
import type { Segmentation } from "../method.ts";
import type { Picture } from "../picture.ts";
import { fittestStep } from "./fitness.ts";
import { firingTimes, type Network } from "./network.ts";
import type { Range, RunSettings, TuningSettings } from "./settings.ts";

/** What the network is fed, and the greys by which its output is judged. */
export interface Trial {
  fed: Picture;
  judged: Picture;
}

/** Judged by the noisy greys themselves, a division that follows the noise would be the fittest. */
function trialOf(fed: Picture, { fitnessBlur }: RunSettings): Trial {
  return { fed, judged: { ...fed, image: blur(fed.image, fitnessBlur) } };
}

/** One pixel of each block, a valid one if it has any. Averaging would hide the noise that the search must allow for. */
function thinOut({ image: { width, height, values }, valid }: Picture, factor: number): Picture {
  const image = blankImage({ width: Math.ceil(width / factor), height: Math.ceil(height / factor) });
  const taken = new Uint8Array(image.values.length);
  for (let y = 0; y < height; y++) {
    const row = Math.floor(y / factor) * image.width;
    for (let x = 0; x < width; x++) {
      const block = row + Math.floor(x / factor);
      if (taken[block]) continue;
      image.values[block] = values[y * width + x];
      taken[block] = valid ? valid[y * width + x] : 1;
    }
  }
  return { image, valid: valid && taken };
}

/** A trial of about `searchPixels` pixels, for the many runs of a search. */
export function smallTrial(picture: Picture, settings: TuningSettings): Trial {
  const { width, height } = picture.image;
  // The second term is for a strip, whose short side stops shrinking at one pixel.
  const factor = Math.ceil(
    Math.max(Math.sqrt((width * height) / settings.searchPixels), Math.max(width, height) / settings.searchPixels),
  );
  const { fed, judged } = trialOf(picture, settings);
  return { fed: thinOut(fed, factor), judged: thinOut(judged, factor) };
}

/** The parameters, each within its range, under which the network divides the picture best. */
export function tuneNetwork<Name extends string>(
  { fed, judged }: Trial,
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
    fitness: (position) => fittestStep(judged, firingTimes(fed, networkOf(parametersAt(position))), fitness).fitness,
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
  settings: RunSettings,
  parameters: object,
): Segmentation {
  const times = firingTimes(picture, network);
  const { step, fitness } = fittestStep(trialOf(picture, settings).judged, times, settings.fitness);
  const mask = blankMask(picture.image);
  for (let i = 0; i < times.length; i++) if (times[i] > 0 && times[i] <= step) mask.values[i] = 1;
  return { mask, diagnostics: { ...parameters, step, fitness: rounded(fitness) } };
}
