import { kernels, scratchFloats, withScratch } from "./arena.ts";

const wasm = kernels<Record<"convolve" | "convolveAlong", (...addressesAndSizes: number[]) => void>>();

/**
 * Separable symmetric filter with mirrored borders, which makes it its own adjoint.
 * Taps run from the centre outwards. All four arrays are in the kernels' memory, and source is not target.
 */
export function convolve(
  source: Float32Array,
  target: Float32Array,
  width: number,
  tapsX: Float32Array,
  tapsY: Float32Array,
): void {
  withScratch(() => {
    const work = scratchFloats(width + 6 * Math.max(tapsX.length, tapsY.length) + 16);
    wasm.convolve(
      source.byteOffset,
      target.byteOffset,
      width,
      source.length / width,
      tapsX.byteOffset,
      tapsX.length - 1,
      tapsY.byteOffset,
      tapsY.length - 1,
      work.byteOffset,
    );
  });
}

/**
 * Symmetric filter along a flat array, with taps `stride` values apart: 1 for rows, the width for columns, one more or
 * less for diagonals. The source needs zeros for radius × stride values on both sides, and a length divisible by four.
 */
export function convolveAlong(source: Float32Array, target: Float32Array, stride: number, taps: number[]): void {
  withScratch(() => {
    const work = scratchFloats(3 * taps.length);
    work.set(taps);
    const [from, to, at] = [source.byteOffset, target.byteOffset, work.byteOffset];
    wasm.convolveAlong(from, to, source.length, stride, at, taps.length - 1, at + 4 * taps.length);
  });
}
