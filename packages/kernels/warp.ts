import { kernels, scratchFloats } from "./arena.ts";

const wasm = kernels<{ warpRings(...addressesAndSizes: number[]): number }>();

export const RING_POINTS = 64;

/**
 * The mean cost of pairing the points of two rings in order, from any start and in either direction. One may run up to
 * `slack` points ahead, at `stretchCost` a step. The 64×64 costs are in the kernels' memory: call inside `withScratch`.
 */
export function warpRings(costs: Float32Array, slack: number, stretchCost: number): number {
  const work = scratchFloats(3 * RING_POINTS);
  const along = (way: number): number => wasm.warpRings(costs.byteOffset, way, slack, stretchCost, work.byteOffset);
  return Math.min(along(1), along(-1));
}
