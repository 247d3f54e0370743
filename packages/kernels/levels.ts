import { kernels, resident, scratchFloats, scratching } from "./arena.ts";

const wasm = kernels<Record<"widenRange" | "rescale", (...addressesAndNumbers: number[]) => number>>();

/** Values copied at once: they stay in the cache, and a large frame is not held twice. */
const CHUNK = 16_384;

/** The least and greatest of any array's values, leaving out NaN, and whether there is a NaN. */
export const rangeOf = scratching((values: Float32Array): { min: number; max: number; missing: boolean } => {
  const bounds = resident([Infinity, -Infinity]);
  const chunk = scratchFloats(CHUNK);
  let missing = false;
  for (let at = 0; at < values.length; at += CHUNK) {
    chunk.set(values.subarray(at, at + CHUNK));
    if (wasm.widenRange(bounds.byteOffset, chunk.byteOffset, Math.min(CHUNK, values.length - at))) missing = true;
  }
  return { min: bounds[0], max: bounds[1], missing };
});

/** values = (values − origin) / step, for a whole array in the kernels' memory. */
export function rescale(values: Float32Array, origin: number, step: number): void {
  wasm.rescale(values.byteOffset, origin, step, values.length);
}
