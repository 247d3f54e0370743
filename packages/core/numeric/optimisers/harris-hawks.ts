import type { Random } from "../random.ts";
import { mean } from "../statistics.ts";
import { type Candidate, fittest, type Optimiser, type Position, type Search, scatter, tryOut } from "./optimiser.ts";

/** Mantegna's step for a Lévy flight of index 1.5. */
function levyStep(random: Random): number {
  return (0.01 * 0.6966 * random.normal()) / Math.abs(random.normal()) ** (2 / 3);
}

interface Hunt {
  hawks: Candidate[];
  prey: Position;
  flockCentre: Position;
  /** The prey's energy to escape, in −2..2. It fades as the rounds go by. */
  energy: number;
}

function explore(search: Search, { position }: Candidate, { hawks, prey, flockCentre }: Hunt): Candidate {
  const { random } = search;
  const [a, b] = [random.uniform(), random.uniform()];
  const other = hawks[random.index(hawks.length)].position;
  const perch =
    random.uniform() < 0.5
      ? other.map((x, d) => x - a * Math.abs(x - 2 * b * position[d]))
      : prey.map((x, d) => x - flockCentre[d] - a * b);
  return tryOut(search, perch);
}

function besiege(search: Search, hawk: Candidate, { prey, flockCentre, energy }: Hunt): Candidate {
  const { random } = search;
  const soft = Math.abs(energy) >= 0.5;
  const jump = random.uniform(0, 2);
  const closeIn = (from: Position, leap: number): Position =>
    prey.map((x, d) => x - energy * Math.abs(leap * x - from[d]));
  if (random.uniform() < 0.5) {
    return tryOut(
      search,
      soft ? closeIn(hawk.position, jump).map((x, d) => x - hawk.position[d]) : closeIn(hawk.position, 1),
    );
  }
  const dive = tryOut(search, closeIn(soft ? hawk.position : flockCentre, jump));
  if (dive.fitness > hawk.fitness) return dive;
  const zigzag = dive.position.map((x) => x + random.uniform() * levyStep(random));
  return fittest(hawk, tryOut(search, zigzag));
}

/** Harris hawks optimisation: the flock roams while the prey (the best place so far) has energy, then closes in. */
export const harrisHawks: Optimiser = (search) => {
  const { rounds, random } = search;
  const hawks = scatter(search);
  let best = fittest(...hawks);
  for (let round = 0; round < rounds; round++) {
    const flockCentre = best.position.map((_, d) => mean(hawks.map(({ position }) => position[d])));
    for (let i = 0; i < hawks.length; i++) {
      const energy = random.uniform(-2, 2) * (1 - round / rounds);
      const move = Math.abs(energy) >= 1 ? explore : besiege;
      hawks[i] = move(search, hawks[i], { hawks, prey: best.position, flockCentre, energy });
      best = fittest(best, hawks[i]);
    }
  }
  return best;
};
