import { kernels, scratchFloats, withScratch } from "./arena.ts";

const wasm = kernels<{ convolve(...addressesAndSizes: number[]): void }>();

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
