import { scratchFloats, scratching } from "../../kernels/arena.ts";
import { combine, dot } from "../../kernels/dense.ts";

/** Gives the value at a point, and fills in the gradient. Both arrays are in the kernels' memory. */
export type Objective = (point: Float32Array, gradient: Float32Array) => number;

export interface Stopping {
  /** Most evaluations of the objective. */
  steps: number;
  /** Stop once a few steps together gain less than this. */
  leastGain: number;
}

interface Correction {
  move: Float32Array;
  bend: Float32Array;
  curvature: number;
}

const MEMORY = 5;
const GAIN_STEPS = 5;

/** Nocedal's two-loop recursion: multiplies the direction by the estimate of the inverse Hessian. */
function applyInverseHessian(direction: Float32Array, history: Correction[], scale: number): void {
  const shares = history.map(({ move, bend, curvature }) => {
    const share = dot(move, direction) / curvature;
    combine(direction, 1, direction, -share, bend);
    return share;
  });
  for (let i = history.length - 1, factor = scale; i >= 0; i--, factor = 1) {
    const { move, bend, curvature } = history[i];
    combine(direction, factor, direction, shares[i] - (factor * dot(bend, direction)) / curvature, move);
  }
}

/** Limited-memory BFGS with backtracking. Moves `point` to the lowest place found, and gives the evaluations spent. */
export const minimise = scratching(
  (objective: Objective, point: Float32Array, { steps, leastGain }: Stopping): number => {
    const vector = (): Float32Array => scratchFloats(point.length);
    const [trial, direction] = [vector(), vector()];
    let [gradient, trialGradient] = [vector(), vector()];
    const spare = Array.from({ length: MEMORY }, () => ({ move: vector(), bend: vector(), curvature: 0 }));
    const history: Correction[] = [];
    const values = [objective(point, gradient)];
    let scale = 1;
    let spent = 1;
    while (spent < steps) {
      const value = values[values.length - 1];
      if (values.length > GAIN_STEPS && values[values.length - 1 - GAIN_STEPS] - value < leastGain) break;
      combine(direction, -1, gradient, 0, gradient);
      applyInverseHessian(direction, history, scale);
      const slope = dot(direction, gradient);
      if (!(slope < 0)) break;

      let length = history.length > 0 ? 1 : 1 / Math.sqrt(-slope);
      let reached: number;
      for (;;) {
        combine(trial, 1, point, length, direction);
        reached = objective(trial, trialGradient);
        spent++;
        if (reached <= value + 1e-4 * length * slope) break;
        if (spent >= steps) return spent;
        length *= Math.max((-0.5 * slope * length) / (reached - value - slope * length) || 0, 0.1);
      }

      const newest = spare.pop() ?? (history.pop() as Correction);
      combine(newest.move, length, direction, 0, direction);
      combine(newest.bend, 1, trialGradient, -1, gradient);
      newest.curvature = dot(newest.move, newest.bend);
      if (newest.curvature > 0) {
        history.unshift(newest);
        scale = newest.curvature / dot(newest.bend, newest.bend);
      } else spare.push(newest);
      combine(point, 1, trial, 0, trial);
      [gradient, trialGradient] = [trialGradient, gradient];
      values.push(reached);
    }
    return spent;
  },
);
