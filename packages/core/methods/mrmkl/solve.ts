import { withScratch } from "../../../kernels/arena.ts";
import type { Sample } from "./features.ts";
import { type Fit, LaplacianSvm } from "./laplacian-svm.ts";
import type { MrmklSettings } from "./settings.ts";

export interface Classifier extends Pick<Fit, "weights" | "alpha" | "bias"> {
  /** The features of the pixels that α belongs to. */
  support: Float32Array;
  /** At the start and after each round. */
  objective: number[];
  /** The duality gap as a share of the objective. */
  gap: number;
  converged: boolean;
}

const TRIES = 6;
const inner = (a: Float64Array, b: Float64Array): number => a.reduce((sum, value, m) => sum + value * b[m], 0);

/** The reduced gradient's way downhill that keeps the weights' sum at one. */
function descentDirection(weights: Float64Array, gradient: Float64Array): Float64Array {
  const largest = weights.indexOf(Math.max(...weights));
  const direction = gradient.map((slope, m) => {
    const reduced = slope - gradient[largest];
    return reduced <= 0 ? -reduced : -weights[m] * reduced;
  });
  direction[largest] = -direction.reduce((sum, part) => sum + part, 0);
  return direction;
}

/** How far the direction can be followed before a weight reaches zero. */
function stepToBoundary(weights: Float64Array, direction: Float64Array): number {
  return Math.min(...direction.map((part, m) => (part < 0 ? weights[m] / -part : Infinity)));
}

/** A lower point along the direction, kept on the simplex, and a good step to try next time. */
function searchLine(
  svm: LaplacianSvm,
  from: Fit,
  direction: Float64Array,
  slope: number,
  longest: number,
): [Fit, number] | undefined {
  let step = longest;
  for (let tries = 0; tries < TRIES && Number.isFinite(step); tries++) {
    // A weight that is nearly gone would only cost time.
    const moved = from.weights
      .map((weight, m) => weight + step * direction[m])
      .map((weight) => (weight > 1e-6 ? weight : 0));
    const total = moved.reduce((sum, weight) => sum + weight, 0);
    const fit = svm.fit(
      moved.map((weight) => weight / total),
      from,
    );
    // The least point of the parabola through what is known of the line.
    const vertex = (-slope * step ** 2) / (2 * Math.max(fit.value - from.value - slope * step, 0));
    if (fit.value < from.value) return [fit, vertex];
    step = Math.max(vertex, step / 10);
  }
  return undefined;
}

/** Alternates problem A (the SVM) with problem B (the kernel weights), from equal weights. */
export function fitLaplacianSvm(sample: Sample, settings: MrmklSettings): Classifier | null {
  if (sample.labels.length === 0) return null;
  const { stop = settings.procedure === "printed" ? "direction" : "gap", tolerance } = settings;
  // As printed, a round ends where the first weight reaches zero. Going further drops many useless kernels at once.
  const overshoot = settings.procedure === "printed" ? 1 : 30;
  return withScratch(() => {
    const svm = new LaplacianSvm(sample, settings);
    const count = settings.greyWidths.length + settings.varianceWidths.length;
    let fit = svm.fit(new Float64Array(count).fill(1 / count));
    let before: Float64Array = new Float64Array(count);
    let guess = Infinity;
    const objective = [fit.value];
    for (;;) {
      const gradient = svm.gradient(fit);
      const direction = descentDirection(fit.weights, gradient);
      const gap = (inner(fit.weights, gradient) - Math.min(...gradient)) / fit.value;
      const change = Math.hypot(...direction.map((part, m) => part - before[m])) / fit.value;
      const converged = (stop === "gap" ? gap : change) < tolerance;
      const goOn = !converged && objective.length <= settings.rounds;
      const longest = Math.min(guess, overshoot * stepToBoundary(fit.weights, direction));
      const lower = goOn && searchLine(svm, fit, direction, inner(direction, gradient), longest);
      if (!lower)
        return {
          weights: fit.weights,
          alpha: fit.alpha,
          bias: fit.bias,
          support: sample.features,
          objective,
          gap,
          converged,
        };
      [fit, guess] = lower;
      before = direction;
      objective.push(fit.value);
    }
  });
}
