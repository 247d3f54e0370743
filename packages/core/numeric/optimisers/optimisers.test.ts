import { describe, expect, test } from "vitest";
import { seededRandom } from "../random.ts";
import { genetic } from "./genetic.ts";
import { harrisHawks } from "./harris-hawks.ts";
import { particleSwarm } from "./particle-swarm.ts";

const PEAK = [0.23, 0.81, 0.57];
const distance = (position, to = PEAK) => Math.hypot(...position.map((x, d) => x - to[d]));

describe.each(Object.entries({ particleSwarm, harrisHawks, genetic }))("%s", (_, optimiser) => {
  const run = (fitness, seed, rounds = 150) =>
    optimiser({ fitness, dimensions: 3, population: 30, rounds, random: seededRandom(seed) });

  test.each([1, 2, 3])("finds the top of a bowl (seed %i)", (seed) => {
    expect(distance(run((position) => -distance(position), seed).position)).toBeLessThan(0.01);
  });

  test("finds the highest of many ripples", () => {
    const ripple = (offset) => 0.02 * Math.cos(20 * offset) - offset ** 2;
    const ripples = (position) => position.reduce((sum, x, d) => sum + ripple(x - PEAK[d]), 0);
    expect(distance(run(ripples, 1).position)).toBeLessThan(0.01);
  });

  test("stays in the cube, and returns the best that it tried", () => {
    const tried: number[][] = [];
    const towardsCorner = (position) => -distance(position, [2, -1, 2]);
    const best = run((position) => tried.push(position) && towardsCorner(position), 1, 40);
    expect(tried.flat().every((x) => x >= 0 && x <= 1)).toBe(true);
    expect(best.fitness).toBe(Math.max(...tried.map(towardsCorner)));
    expect(distance(best.position, [1, 0, 1])).toBeLessThan(0.01);
  });
});
