import { type Candidate, fittest, type Optimiser, type Search, scatter, tryOut } from "./optimiser.ts";

/** How far beyond either parent a child's gene may lie, as a share of their distance. */
const REACH = 0.5;
const MUTATION = { chance: 0.2, deviation: 0.1 };

function breed(search: Search, parents: Candidate[]): Candidate {
  const { random } = search;
  const anyone = (): Candidate => parents[random.index(parents.length)];
  const [mother, father] = [fittest(anyone(), anyone()), fittest(anyone(), anyone())];
  const genes = mother.position.map((gene, d) => {
    const blend = gene + random.uniform(-REACH, 1 + REACH) * (father.position[d] - gene);
    return random.uniform() < MUTATION.chance ? blend + MUTATION.deviation * random.normal() : blend;
  });
  return tryOut(search, genes);
}

/** Real-valued genes, tournaments of two, blend crossover and Gaussian mutation. The fittest always survives. */
export const genetic: Optimiser = (search) => {
  let generation = scatter(search);
  for (let round = 0; round < search.rounds; round++) {
    const parents = generation;
    generation = [fittest(...parents), ...parents.slice(1).map(() => breed(search, parents))];
  }
  return fittest(...generation);
};
