import { type Codes, lassoCoder, type Vectors } from "../../../kernels/lasso.ts";
import { bestCentres, bestMemberships, fuzzyClusters } from "../../numeric/fuzzy-clusters.ts";
import { allShares, classCost, codingCosts, type Dictionary, type Model, objective, pairWeight } from "./objective.ts";
import { setUnitVector } from "./patches.ts";
import type { Sample } from "./sample.ts";
import type { SccSettings } from "./settings.ts";
import { firstCentres, firstDictionary } from "./start.ts";

/** Learning stops when a round lowers the objective by less than this share. */
const SETTLED = 1e-3;
const FIRST_CLUSTERING_ROUNDS = 100;

export interface Learned extends Pick<Model, "dictionary" | "memberships"> {
  /** At the start, and after each round. */
  objective: number[];
}

function firstModel({ patches }: Sample, settings: SccSettings): Model {
  const { classes, fuzziness, nearestAtoms, sparsity } = settings;
  const dictionary = firstDictionary(patches, Math.max(settings.atoms, classes));
  const start = firstCentres(dictionary, classes);
  const { centres, memberships } = fuzzyClusters(dictionary, start, { fuzziness, rounds: FIRST_CLUSTERING_ROUNDS });
  return { dictionary, centres, memberships, codes: lassoCoder(dictionary, nearestAtoms, sparsity)(patches.values) };
}

function neighbourLists({ patches, pairs }: Sample): number[][] {
  const lists = Array.from({ length: patches.values.length / patches.dimensions }, (): number[] => []);
  for (let at = 0; at < pairs.length; at++) lists[pairs[at]].push(pairs[at ^ 1]);
  return lists;
}

/** Each patch takes its new lasso code, unless that would cost more in disagreement with its neighbours than it gains. */
function recode({ patches }: Sample, neighbours: number[][], model: Model, settings: SccSettings): Codes {
  const { classes, nearestAtoms, sparsity } = settings;
  const { dictionary, memberships, codes: old } = model;
  const codes = lassoCoder(dictionary, nearestAtoms, sparsity)(patches.values);
  const [oldCosts, costs] = [old, codes].map((each) => codingCosts(patches, dictionary, each, sparsity));
  const [standing, offered] = [old, codes].map((each) => allShares(each, memberships, classes));
  for (let n = 0; n < costs.length; n++) {
    let discord = 0;
    for (let c = 0; c < classes; c++) {
      const r = standing[c];
      for (const other of neighbours[n]) discord += (offered[c][n] - r[other]) ** 2 - (r[n] - r[other]) ** 2;
    }
    if (costs[n] + pairWeight(settings) * discord < oldCosts[n]) {
      for (let c = 0; c < classes; c++) standing[c][n] = offered[c][n];
      continue;
    }
    for (let at = n * old.size; at < (n + 1) * old.size; at++) {
      codes.atoms[at] = old.atoms[at];
      codes.weights[at] = old.weights[at];
    }
  }
  return codes;
}

/** UUᵀ and UXᵀ, which are all that the atoms need to know of the sample. */
function codeProducts(
  { values, dimensions }: Vectors,
  { size, atoms, weights }: Codes,
  atomCount: number,
): [Float64Array, Float64Array] {
  const withCodes = new Float64Array(atomCount ** 2);
  const withPatches = new Float64Array(atomCount * dimensions);
  for (let n = 0; n < atoms.length / size; n++) {
    for (let at = n * size; at < (n + 1) * size; at++) {
      const [k, weight] = [atoms[at], weights[at]];
      if (weight === 0) continue;
      for (let other = n * size; other < (n + 1) * size; other++)
        withCodes[k * atomCount + atoms[other]] += weight * weights[other];
      for (let d = 0; d < dimensions; d++) withPatches[k * dimensions + d] += weight * values[n * dimensions + d];
    }
  }
  return [withCodes, withPatches];
}

/** One at a time, each atom turns towards the unit vector that best serves its patches and its centres. */
function moveAtoms(
  { patches }: Sample,
  { dictionary, codes, centres, memberships }: Model,
  settings: SccSettings,
): Dictionary {
  const { classes, clusterWeight, fuzziness, atomStep } = settings;
  const { dimensions, counts } = dictionary;
  const values = dictionary.values.slice();
  const atomCount = values.length / dimensions;
  const [withCodes, withPatches] = codeProducts(patches, codes, atomCount);
  for (let k = 0; k < atomCount; k++) {
    const goal = withPatches.subarray(k * dimensions, (k + 1) * dimensions);
    const add = (vectors: ArrayLike<number>, index: number, weight: number): void => {
      for (let d = 0; weight !== 0 && d < dimensions; d++) goal[d] += weight * vectors[index * dimensions + d];
    };
    for (let other = 0; other < atomCount; other++)
      if (other !== k) add(values, other, -withCodes[k * atomCount + other]);
    for (let c = 0; c < classes; c++)
      add(centres, c, clusterWeight * counts[k] * memberships[k * classes + c] ** fuzziness);
    add(values, k, (Math.hypot(...goal) * (1 - atomStep)) / atomStep);
    setUnitVector(values, k, goal);
  }
  return { ...dictionary, values };
}

/** Fuzzy c-means' memberships know nothing of neighbours, so they are taken only if the objective gains. */
function regroupAtoms(sample: Sample, model: Model, settings: SccSettings): Model {
  const moved = { ...model, centres: bestCentres(model.dictionary, model, settings) };
  const regrouped = { ...moved, memberships: bestMemberships(model.dictionary, moved.centres, settings) };
  return classCost(sample, regrouped, settings) < classCost(sample, moved, settings) ? regrouped : moved;
}

/** Optimises codes, atoms, centres and memberships in turn. No step can raise the objective. */
export function learnDictionary(sample: Sample, settings: SccSettings): Learned {
  const neighbours = neighbourLists(sample);
  let model = firstModel(sample, settings);
  const history = [objective(sample, model, settings)];
  for (let round = 1; round <= settings.rounds; round++) {
    model.dictionary = moveAtoms(sample, model, settings);
    model = regroupAtoms(sample, model, settings);
    model.codes = recode(sample, neighbours, model, settings);
    history.push(objective(sample, model, settings));
    if (history[round] >= (1 - SETTLED) * history[round - 1]) break;
  }
  return { dictionary: model.dictionary, memberships: model.memberships, objective: history };
}
