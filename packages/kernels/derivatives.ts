import { kernels, resident, scratchFloats } from "./arena.ts";

const wasm = kernels<{ slopeAndBend(...addressesAndSizes: number[]): void }>();

/** 3×3 masks, row by row, for the first and second derivatives, with the symmetry of the grid. */
export type Operators = Record<"x" | "y" | "xx" | "xy" | "yy", number[]>;

export interface Derivatives {
  /** The gradient's length; 0 on the outermost pixels. */
  slope: Float32Array;
  /** The second derivative up the gradient, plus a share of that at right angles to it; NaN on the outermost pixels. */
  bend: Float32Array;
}

/** The source, of at least 3×3, is in the kernels' memory, and so are the results. Call inside `withScratch`. */
export function differentiate(source: Float32Array, width: number, operators: Operators, sideways = 0): Derivatives {
  const { x, xx, xy } = operators;
  const { length } = source;
  const [slope, bend] = [scratchFloats(length), scratchFloats(length)];
  const masks = resident([x, xx, xy].flat());
  wasm.slopeAndBend(
    source.byteOffset,
    width,
    length / width,
    masks.byteOffset,
    slope.byteOffset,
    bend.byteOffset,
    sideways,
  );
  for (const [values, blank] of [
    [slope, 0],
    [bend, Number.NaN],
  ] as const) {
    values.fill(blank, 0, width).fill(blank, length - width);
    for (let at = width; at < length; at += width) values[at - 1] = values[at] = blank;
  }
  return { slope, bend };
}
