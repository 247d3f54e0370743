import { fittest, type Optimiser, scatter, tryOut } from "./optimiser.ts";

const INERTIA = 0.6;
const PULL = 1.5;

/** Each particle keeps some of its speed, and is drawn to its own best place and to the swarm's. */
export const particleSwarm: Optimiser = (search) => {
  const { rounds, random } = search;
  const particles = scatter(search).map((start) => ({
    now: start,
    best: start,
    velocity: start.position.map(() => 0),
  }));
  let leader = fittest(...particles.map(({ best }) => best));
  for (let round = 0; round < rounds; round++) {
    for (const particle of particles) {
      const from = particle.now.position;
      const wanted = from.map((x, d) => {
        const pull = random.uniform() * (particle.best.position[d] - x) + random.uniform() * (leader.position[d] - x);
        return x + INERTIA * particle.velocity[d] + PULL * pull;
      });
      particle.now = tryOut(search, wanted);
      particle.velocity = particle.now.position.map((x, d) => x - from[d]);
      particle.best = fittest(particle.best, particle.now);
      leader = fittest(leader, particle.now);
    }
  }
  return leader;
};
