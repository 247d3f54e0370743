import type { Codes, Vectors } from "../../../kernels/lasso.ts";
import { type Clusters, clusterCost } from "../../numeric/fuzzy-clusters.ts";
import { mean } from "../../numeric/statistics.ts";
import type { Sample } from "./sample.ts";
import type { SccSettings } from "./settings.ts";

export interface Dictionary extends Vectors {
  /** m: how much each atom counts in the atoms' clustering; 1 on average. */
  counts: number[];
}

/** Everything that is learned: the dictionary V, the codes U, and the atoms' centres z and memberships w. */
export interface Model extends Clusters {
  dictionary: Dictionary;
  codes: Codes;
}

/** ρ / N for the eight neighbours, doubled because the sum meets each pair from both ends. */
export function pairWeight({ spatialWeight }: SccSettings): number {
  return (2 * spatialWeight) / 8;
}

/** Each patch's r for one class: its atoms' memberships, weighed by the size of their coefficients. */
export function classShares(
  { size, atoms, weights }: Codes,
  memberships: Float64Array,
  classes: number,
  c: number,
): Float32Array {
  const shares = new Float32Array(atoms.length / size);
  for (let n = 0, at = 0; n < shares.length; n++) {
    // The nearest atom decides for a code that is all zeros.
    let total = 1e-12;
    let share = total * memberships[atoms[at] * classes + c];
    for (const end = at + size; at < end; at++) {
      total += Math.abs(weights[at]);
      share += Math.abs(weights[at]) * memberships[atoms[at] * classes + c];
    }
    shares[n] = share / total;
  }
  return shares;
}

/** Each patch's r, class by class. */
export function allShares(codes: Codes, memberships: Float64Array, classes: number): Float32Array[] {
  return Array.from({ length: classes }, (_, c) => classShares(codes, memberships, classes, c));
}

/** Each patch's ‖x − Vu‖² + λ‖u‖₁. */
export function codingCosts(
  { values, dimensions }: Vectors,
  dictionary: Vectors,
  { size, atoms, weights }: Codes,
  sparsity: number,
): Float64Array {
  const costs = new Float64Array(weights.length / size);
  const residual = new Float64Array(dimensions);
  for (let n = 0; n < costs.length; n++) {
    let cost = 0;
    for (let d = 0; d < dimensions; d++) residual[d] = values[n * dimensions + d];
    for (let at = n * size; at < (n + 1) * size; at++) {
      const weight = weights[at];
      if (weight === 0) continue;
      cost += sparsity * Math.abs(weight);
      const atom = atoms[at] * dimensions;
      for (let d = 0; d < dimensions; d++) residual[d] -= weight * dictionary.values[atom + d];
    }
    for (let d = 0; d < dimensions; d++) cost += residual[d] * residual[d];
    costs[n] = cost;
  }
  return costs;
}

/** The two terms that the memberships bear on: the atoms' clustering, and disagreement between neighbours. */
export function classCost({ pairs }: Sample, model: Model, settings: SccSettings): number {
  let disagreement = 0;
  for (const r of allShares(model.codes, model.memberships, settings.classes)) {
    for (let at = 0; at < pairs.length; at += 2) disagreement += (r[pairs[at]] - r[pairs[at + 1]]) ** 2;
  }
  return settings.clusterWeight * clusterCost(model.dictionary, model, settings) + pairWeight(settings) * disagreement;
}

/** ‖X − VU‖² + λ‖U‖₁ + γ Σ m wᵖ‖v − z‖² + (ρ / N) Σ (rᵢ − rⱼ)². */
export function objective(sample: Sample, model: Model, settings: SccSettings): number {
  const costs = codingCosts(sample.patches, model.dictionary, model.codes, settings.sparsity);
  return mean(costs) * costs.length + classCost(sample, model, settings);
}
