import { resident, scratchFloats, withScratch } from "../../../kernels/arena.ts";
import { combine, dot, eliminate, multiply } from "../../../kernels/dense.ts";
import type { Sample } from "./features.ts";
import { positionGraph } from "./graph.ts";
import { kernelsBetween, weighKernels } from "./kernel-bank.ts";
import type { MrmklSettings } from "./settings.ts";
import { type Dual, solveDual } from "./smo.ts";

/** The best classifier for fixed kernel weights: f(x) = Σ αᵢ K(xᵢ, x) + bias. */
export interface Fit extends Dual {
  weights: Float64Array;
  alpha: Float32Array;
}

/** The paper's problem A, and the gradient that problem B needs. Make and use it inside one `withScratch`. */
export class LaplacianSvm {
  private readonly labels: Int8Array;
  private readonly settings: MrmklSettings;
  private readonly graph: number[][];
  private readonly bank: Float32Array[];

  constructor({ features, labels }: Sample, settings: MrmklSettings) {
    this.labels = labels;
    this.settings = settings;
    this.graph = positionGraph(features, settings.neighbours);
    this.bank = kernelsBetween(features, features, settings).map((kernel) => weighKernels([kernel], [1]));
  }

  /** QJᵀ, with Q = (γ_A I + γ_I L K)⁻¹. */
  private regularisedInverse(kernel: Float32Array): Float32Array {
    const { ambient, intrinsic } = this.settings;
    const [n, l] = [this.graph.length, this.labels.length];
    const stride = 4 * Math.ceil((n + l) / 4);
    const system = scratchFloats(n * stride).fill(0);
    const kernelRows = this.graph.map((_, i) => kernel.subarray(i * n, (i + 1) * n));
    this.graph.forEach((neighbours, i) => {
      const row = system.subarray(i * stride, i * stride + n);
      combine(row, 1, row, intrinsic * neighbours.length, kernelRows[i]);
      for (const j of neighbours) combine(row, 1, row, -intrinsic, kernelRows[j]);
      row[i] += ambient;
      if (i < l) system[i * stride + n + i] = 1;
    });
    eliminate(system, n);
    for (let i = 0; i < n; i++) system.copyWithin(i * l, i * stride + n, i * stride + n + l);
    return system.subarray(0, n * l);
  }

  fit(weights: Float64Array, start?: Fit): Fit {
    return withScratch(() => {
      const { labels, bank } = this;
      const l = labels.length;
      const kernel = scratchFloats(bank[0].length).fill(0);
      bank.forEach((each, m) => weights[m] > 0 && combine(kernel, 1, kernel, weights[m], each));
      const inverse = this.regularisedInverse(kernel);
      const gram = scratchFloats(l * l);
      multiply(gram, kernel, inverse, l);
      const dual = solveDual(gram, labels, this.settings.cost, start?.beta);
      const signed = resident(dual.beta.map((beta, i) => beta * labels[i]));
      const alpha = Float32Array.from(this.graph, (_, i) => dot(signed, inverse.subarray(i * l)));
      return { ...dual, weights, alpha };
    });
  }

  /** ∇ₘ = −½ γ_A αᵀKₘα */
  gradient({ alpha }: Fit): Float64Array {
    return withScratch(() => {
      const column = resident(alpha);
      const outer = scratchFloats(alpha.length ** 2);
      multiply(outer, column, column, alpha.length);
      return Float64Array.from(this.bank, (kernel) => -0.5 * this.settings.ambient * dot(outer, kernel));
    });
  }
}
