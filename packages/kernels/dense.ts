import { kernels } from "./arena.ts";

// Single-precision vectors and row-major matrices, all in the kernels' memory.
const wasm =
  kernels<
    Record<
      "dotProduct" | "combine" | "addExponentials" | "multiplyMatrices" | "eliminate",
      (...values: number[]) => number
    >
  >();

export function dot(a: Float32Array, b: Float32Array): number {
  return wasm.dotProduct(a.byteOffset, b.byteOffset, a.length);
}

/** target = p·a + q·b; the target may be either of them. */
export function combine(target: Float32Array, p: number, a: Float32Array, q: number, b: Float32Array): void {
  wasm.combine(target.byteOffset, p, a.byteOffset, q, b.byteOffset, target.length);
}

/** target += weight · exp(rate · x). The target must be a whole array, not a part of one. */
export function addExponentials(target: Float32Array, weight: number, rate: number, x: Float32Array): void {
  wasm.addExponentials(target.byteOffset, weight, rate, x.byteOffset, target.length);
}

/** target = a · b, where the target has this many columns and is a whole array. */
export function multiply(target: Float32Array, a: Float32Array, b: Float32Array, columns: number): void {
  wasm.multiplyMatrices(
    target.byteOffset,
    a.byteOffset,
    b.byteOffset,
    target.length / columns,
    b.length / columns,
    columns,
  );
}

/** Turns [A | B], whose width is divisible by four, into [I | A⁻¹B]. */
export function eliminate(augmented: Float32Array, rows: number): void {
  wasm.eliminate(augmented.byteOffset, rows, augmented.length / rows);
}
