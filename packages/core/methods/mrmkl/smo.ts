export interface Dual {
  beta: Float64Array;
  bias: number;
  /** Σβ − ½ βᵀYGYβ */
  value: number;
}

const TOLERANCE = 1e-4;
const MOST_STEPS = 20_000;

/**
 * Maximises an SVM's dual over 0 ≤ β ≤ cost with Σβy = 0, by sequential minimal optimisation. Pairs are chosen by their
 * second-order gain: Fan, Chen and Lin (2005), JMLR 6. `start` must be feasible.
 */
export function solveDual(gram: Float32Array, labels: Int8Array, cost: number, start?: Float64Array): Dual {
  const size = labels.length;
  const beta = start?.slice() ?? new Float64Array(size);
  // y − GYβ: the bias that would put each pixel exactly on its margin.
  const wanted = new Float64Array(labels);
  for (let j = 0; j < size; j++) {
    for (let i = 0; beta[j] > 0 && i < size; i++) wanted[i] -= gram[j * size + i] * labels[j] * beta[j];
  }
  const roomUp = (i: number): number => (labels[i] > 0 ? cost - beta[i] : beta[i]);
  const roomDown = (i: number): number => (labels[i] > 0 ? beta[i] : cost - beta[i]);

  let bias = 0;
  for (let step = 0; step < MOST_STEPS; step++) {
    let up = -1;
    for (let i = 0; i < size; i++) if ((up < 0 || wanted[i] > wanted[up]) && roomUp(i) > 0) up = i;
    let down = -1;
    let [lowest, bestGain, bestMove] = [Infinity, 0, 0];
    for (let i = 0; i < size; i++) {
      if (roomDown(i) <= 0) continue;
      if (wanted[i] < lowest) lowest = wanted[i];
      const slope = wanted[up] - wanted[i];
      if (slope <= 0) continue;
      const move = slope / Math.max(gram[up * size + up] + gram[i * size + i] - 2 * gram[up * size + i], 1e-9);
      if (slope * move <= bestGain) continue;
      down = i;
      bestGain = slope * move;
      bestMove = move;
    }
    bias = (wanted[up] + lowest) / 2;
    if (wanted[up] - lowest < TOLERANCE) break;
    const move = Math.min(bestMove, roomUp(up), roomDown(down));
    beta[up] += labels[up] * move;
    beta[down] -= labels[down] * move;
    for (let i = 0; i < size; i++) wanted[i] -= move * (gram[up * size + i] - gram[down * size + i]);
  }
  return { beta, bias, value: beta.reduce((sum, b, i) => sum + 0.5 * b * (1 + labels[i] * wanted[i]), 0) };
}
