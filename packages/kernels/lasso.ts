import { kernels, resident, scratch, scratchFloats, withScratch } from "./arena.ts";

const wasm = kernels<{ lassoCodes(...addressesAndNumbers: number[]): void }>();

export const MOST_ATOMS = 256;
export const MOST_ATOMS_A_CODE = 16;
const WORK_BYTES = 8 * MOST_ATOMS_A_CODE * (4 + 2 * MOST_ATOMS_A_CODE) + 4 * MOST_ATOMS;

/** Vectors of unit length, one after another. */
export interface Vectors {
  values: Float32Array;
  dimensions: number;
}

/** For each patch, `size` atoms from the nearest outwards, and their weights. */
export interface Codes {
  size: number;
  atoms: Uint8Array;
  weights: Float32Array;
}

/** Gives a function that minimises ‖x − Vu‖² + λ‖u‖₁ for each patch x, over the `nearest` atoms most like it. */
export function lassoCoder(
  { values, dimensions }: Vectors,
  nearest: number,
  lambda: number,
): (patches: Float32Array) => Codes {
  const atomCount = values.length / dimensions;
  const size = Math.min(nearest, atomCount);
  const columns = new Float32Array(values.length);
  const gram = new Float64Array(atomCount ** 2);
  for (let k = 0; k < atomCount; k++) {
    for (let d = 0; d < dimensions; d++) {
      const value = values[k * dimensions + d];
      columns[d * atomCount + k] = value;
      for (let other = 0; other < atomCount; other++)
        gram[k * atomCount + other] += value * values[other * dimensions + d];
    }
  }
  return (patches) =>
    withScratch(() => {
      const count = patches.length / dimensions;
      const residentGram = scratch<Float64Array>(Float64Array, gram.length);
      residentGram.set(gram);
      const atoms = scratch<Uint8Array>(Uint8Array, count * size);
      const weights = scratchFloats(count * size);
      wasm.lassoCodes(
        resident(patches).byteOffset,
        count,
        dimensions,
        resident(columns).byteOffset,
        residentGram.byteOffset,
        atomCount,
        size,
        lambda,
        atoms.byteOffset,
        weights.byteOffset,
        scratch<Uint8Array>(Uint8Array, WORK_BYTES).byteOffset,
      );
      return { size, atoms: atoms.slice(), weights: weights.slice() };
    });
}
