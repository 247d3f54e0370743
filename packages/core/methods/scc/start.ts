import type { Vectors } from "../../../kernels/lasso.ts";
import { squaredDistance } from "../../numeric/fuzzy-clusters.ts";
import type { Dictionary } from "./objective.ts";
import { setUnitVector } from "./patches.ts";

/**
 * Each atom starts as the mean of a stretch of the patches, which run from darkest to brightest. The stretches shorten
 * towards the bright end, so that a small target gets several atoms, and an atom counts for its stretch's length.
 */
export function firstDictionary({ values: patches, dimensions }: Vectors, atoms: number): Dictionary {
  const shareBefore = (k: number): number => Math.sin((Math.PI / 2) * (k / atoms));
  const total = patches.length / dimensions;
  const values = new Float32Array(atoms * dimensions);
  for (let k = 0; k < atoms; k++) {
    const sum = new Float64Array(dimensions);
    const [first, end] = [Math.floor(total * shareBefore(k)), Math.ceil(total * shareBefore(k + 1))];
    for (let at = first * dimensions; at < end * dimensions; at++) sum[at % dimensions] += patches[at];
    setUnitVector(values, k, sum);
  }
  const counts = Array.from({ length: atoms }, (_, k) => atoms * (shareBefore(k + 1) - shareBefore(k)));
  return { values, dimensions, counts };
}

/** The darkest atom, and then each time the atom farthest from those taken, so that no two start alike needlessly. */
export function firstCentres(dictionary: Dictionary, classes: number): Float64Array {
  const { values, dimensions, counts } = dictionary;
  const centres = new Float64Array(classes * dimensions);
  let gaps = counts.map(() => Infinity);
  for (let c = 0; c < classes; c++) {
    const farthest = gaps.indexOf(Math.max(...gaps));
    centres.set(values.subarray(farthest * dimensions, (farthest + 1) * dimensions), c * dimensions);
    gaps = gaps.map((gap, k) => Math.min(gap, squaredDistance(dictionary, k, centres, c)));
  }
  return centres;
}
