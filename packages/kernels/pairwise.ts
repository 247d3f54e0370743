import { kernels, scratchFloats, withScratch } from "./arena.ts";

const wasm = kernels<{ pairwiseDistances(...addressesAndSizes: number[]): void }>();

function gathered(parts: readonly Float32Array[]): Float32Array {
  const all = scratchFloats(parts.length * parts[0].length);
  for (let i = 0; i < parts.length; i++) all.set(parts[i], i * parts[0].length);
  return all;
}

/**
 * Euclidean distances, with a row for each vector of `first`. Each side is a list of equally long arrays that hold
 * vectors of `length` values, a multiple of 4. The result is in the kernels' memory: call inside `withScratch`.
 */
export function pairwiseDistances(
  first: readonly Float32Array[],
  second: readonly Float32Array[],
  length: number,
): Float32Array {
  const [rows, columns] = [first, second].map((parts) => (parts.length * parts[0].length) / length);
  const distances = scratchFloats(rows * columns);
  withScratch(() =>
    wasm.pairwiseDistances(
      gathered(first).byteOffset,
      rows,
      gathered(second).byteOffset,
      columns,
      length,
      distances.byteOffset,
    ),
  );
  return distances;
}
