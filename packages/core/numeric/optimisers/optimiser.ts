import type { Random } from "../random.ts";
import { clamp } from "../statistics.ts";

/** A point of the unit cube. */
export type Position = number[];

export interface Candidate {
  position: Position;
  fitness: number;
}

export interface Search {
  fitness: (position: Position) => number;
  dimensions: number;
  population: number;
  rounds: number;
  random: Random;
}

/** The fittest point of the unit cube that it meets. */
export type Optimiser = (search: Search) => Candidate;

/** Tries the point of the cube nearest to this one. */
export function tryOut({ fitness }: Search, wanted: Position): Candidate {
  const position = wanted.map((value) => clamp(value, 0, 1));
  return { position, fitness: fitness(position) };
}

export function scatter(search: Search): Candidate[] {
  const { population, dimensions, random } = search;
  const anywhere = (): Position => Array.from({ length: dimensions }, () => random.uniform());
  return Array.from({ length: population }, () => tryOut(search, anywhere()));
}

/** The first wins a tie. */
export function fittest(...candidates: Candidate[]): Candidate {
  return candidates.reduce((best, candidate) => (candidate.fitness > best.fitness ? candidate : best));
}
