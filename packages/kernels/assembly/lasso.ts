// For each patch x: min ‖x − Vu‖² + λ‖u‖₁ over the few atoms nearest to x, solved exactly by an active-set method.
// The small problem lives in `work`, as rows of MOST doubles.

const MOST = 16;
const ROW = MOST << 3;
const CORRELATIONS = 0;
const CODE = ROW;
const SIGNS = 2 * ROW;
const GOAL = 3 * ROW;
const GRAM = 4 * ROW;
const SYSTEM = GRAM + MOST * ROW;
const SIMILARITIES = SYSTEM + MOST * ROW;
/** Makes the system solvable when atoms depend on one another, as all flat patches do. */
const RIDGE: f64 = 1e-8;
const TOLERANCE: f64 = 1e-6;

function get(row: usize, i: i32): f64 {
  return load<f64>(row + (i << 3));
}

function put(row: usize, i: i32, value: f64): void {
  store<f64>(row + (i << 3), value);
}

/** The patch's dot product with every atom, four atoms at a time. */
function compare(patch: usize, dimensions: i32, columns: usize, atoms: i32, target: usize): void {
  const stride: usize = atoms << 2;
  for (let at: usize = 0; at < stride; at += 16) {
    let sum = f32x4.splat(0);
    for (let d: usize = 0, row = columns + at; d < <usize>(dimensions << 2); d += 4, row += stride) {
      sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(patch + d), v128.load(row)));
    }
    v128.store(target + at, sum);
  }
  v128.store(target + stride, f32x4.splat(-Infinity));
}

/** The atom with the greatest similarity. */
function mostSimilar(similarities: usize, atoms: i32): i32 {
  let top = v128.load(similarities);
  for (let k = 4; k < atoms; k += 4) top = f32x4.pmax(top, v128.load(similarities + (k << 2)));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 2, 3, 0, 1));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 1, 0, 3, 2));
  for (let k = 0; k < atoms; k += 4) {
    const lanes = i32x4.bitmask(f32x4.eq(top, v128.load(similarities + (k << 2))));
    if (lanes !== 0) return k + ctz(lanes);
  }
  return 0;
}

/** Gives a sign to the unused atom that most breaks the optimality condition. False when none does. */
function admitAtom(work: usize, size: i32, penalty: f64): bool {
  let worst = -1;
  let slope = penalty + TOLERANCE;
  for (let i = 0; i < size; i++) {
    if (get(work + SIGNS, i) !== 0) continue;
    let residual = get(work + CORRELATIONS, i);
    for (let j = 0; j < size; j++) residual -= get(work + GRAM + i * ROW, j) * get(work + CODE, j);
    if (abs(residual) > abs(slope)) {
      worst = i;
      slope = residual;
    }
  }
  if (worst >= 0) put(work + SIGNS, worst, copysign(1.0, slope));
  return worst >= 0;
}

/** The best code for the atoms in use if their signs hold, by Gaussian elimination. */
function solveForSigns(work: usize, size: i32, penalty: f64): void {
  const goal = work + GOAL;
  for (let i = 0; i < size; i++) {
    put(goal, i, 0);
    const sign = get(work + SIGNS, i);
    if (sign === 0) continue;
    const row = work + SYSTEM + i * ROW;
    for (let j = 0; j < size; j++) put(row, j, get(work + GRAM + i * ROW, j));
    let right = get(work + CORRELATIONS, i) - penalty * sign;
    for (let p = 0; p < i; p++) {
      if (get(work + SIGNS, p) === 0) continue;
      const pivotRow = work + SYSTEM + p * ROW;
      const factor = get(row, p) / get(pivotRow, p);
      for (let j = p + 1; j < size; j++) put(row, j, get(row, j) - factor * get(pivotRow, j));
      right -= factor * get(goal, p);
    }
    put(goal, i, right);
  }
  for (let i = size - 1; i >= 0; i--) {
    if (get(work + SIGNS, i) === 0) continue;
    const row = work + SYSTEM + i * ROW;
    let right = get(goal, i);
    for (let j = i + 1; j < size; j++) right -= get(row, j) * get(goal, j);
    put(goal, i, right / get(row, i));
  }
}

/** Moves the code towards the goal, but stops to drop an atom whose weight reaches zero. True if it arrived. */
function advance(work: usize, size: i32): bool {
  let share: f64 = 1;
  let dropped = -1;
  for (let i = 0; i < size; i++) {
    const from = get(work + CODE, i);
    const to = get(work + GOAL, i);
    if (to * get(work + SIGNS, i) < 0 && from / (from - to) <= share) {
      share = from / (from - to);
      dropped = i;
    }
  }
  for (let i = 0; i < size; i++) {
    const from = get(work + CODE, i);
    put(work + CODE, i, i === dropped ? 0 : from + share * (get(work + GOAL, i) - from));
  }
  if (dropped >= 0) put(work + SIGNS, dropped, 0);
  return dropped < 0;
}

/** `columns` is dimensions × atoms floats, `gram` is atoms × atoms doubles, and each patch gets `size` ids and weights. */
export function lassoCodes(
  patches: usize,
  count: i32,
  dimensions: i32,
  columns: usize,
  gram: usize,
  atoms: i32,
  size: i32,
  lambda: f64,
  ids: usize,
  weights: usize,
  work: usize,
): void {
  for (let n = 0; n < count; n++, patches += dimensions << 2, ids += size, weights += size << 2) {
    compare(patches, dimensions, columns, atoms, work + SIMILARITIES);
    for (let i = 0; i < size; i++) {
      const atom = mostSimilar(work + SIMILARITIES, atoms);
      store<u8>(ids + i, atom);
      put(work + CORRELATIONS, i, load<f32>(work + SIMILARITIES + (atom << 2)));
      store<f32>(work + SIMILARITIES + (atom << 2), -Infinity);
      put(work + CODE, i, 0);
      put(work + SIGNS, i, 0);
      for (let j = 0; j <= i; j++) {
        const product = get(gram, atom * atoms + load<u8>(ids + j)) + (i === j ? RIDGE : 0);
        put(work + GRAM + i * ROW, j, product);
        put(work + GRAM + j * ROW, i, product);
      }
    }
    // The bound only guards against rounding that would admit and drop one atom for ever.
    for (let turn = 0; turn < 8 * size && admitAtom(work, size, lambda / 2); turn++) {
      do solveForSigns(work, size, lambda / 2);
      while (!advance(work, size));
    }
    for (let i = 0; i < size; i++) store<f32>(weights + (i << 2), <f32>get(work + CODE, i));
  }
}
