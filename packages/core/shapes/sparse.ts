const MOST_SWEEPS = 2000;
const SETTLED = 1e-5;

/**
 * Minimises ½‖y − Aa‖² + Σ penaltyᵢ aᵢ over a ≥ 0 by coordinate descent, for columns of length 1.
 * `gram` is AᵀA row by row, and `overlaps` is Aᵀy.
 */
export function sparseCode(gram: Float64Array, overlaps: number[], penalties: number[]): Float64Array {
  const count = overlaps.length;
  const code = new Float64Array(count);
  const pull = Float64Array.from(overlaps, (overlap, i) => overlap - penalties[i]);
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > SETTLED; sweep++) {
    moved = 0;
    for (let i = 0; i < count; i++) {
      const step = Math.max(pull[i], -code[i]);
      if (step === 0) continue;
      code[i] += step;
      moved = Math.max(moved, Math.abs(step));
      for (let j = 0; j < count; j++) pull[j] -= step * gram[i * count + j];
    }
  }
  return code;
}

/** ‖y − Aa‖ for a y of length 1, with only these columns kept. */
export function residual(gram: Float64Array, overlaps: number[], code: Float64Array, kept: number[]): number {
  let square = 1;
  for (const i of kept) {
    square -= 2 * code[i] * overlaps[i];
    for (const j of kept) square += code[i] * code[j] * gram[i * code.length + j];
  }
  return Math.sqrt(Math.max(square, 0));
}
