import { exponential } from "./lanes/exponential";
import { sumOfLanes } from "./lanes/sum";

export function dotProduct(a: usize, b: usize, length: i32): f64 {
  const bytes: usize = length << 2;
  let even = f32x4.splat(0);
  let odd = even;
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(a + at), v128.load(b + at)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  let sum = sumOfLanes(f32x4.add(even, odd));
  for (; at < bytes; at += 4) sum += load<f32>(a + at) * load<f32>(b + at);
  return sum;
}

/** target = p·a + q·b */
export function combine(target: usize, p: f32, a: usize, q: f32, b: usize, length: i32): void {
  const bytes: usize = length << 2;
  const ps = f32x4.splat(p);
  const qs = f32x4.splat(q);
  let at: usize = 0;
  for (; at + 32 <= bytes; at += 32) {
    v128.store(target + at, f32x4.add(f32x4.mul(ps, v128.load(a + at)), f32x4.mul(qs, v128.load(b + at))));
    v128.store(target + at, f32x4.add(f32x4.mul(ps, v128.load(a + at, 16)), f32x4.mul(qs, v128.load(b + at, 16))), 16);
  }
  for (; at < bytes; at += 4) store<f32>(target + at, p * load<f32>(a + at) + q * load<f32>(b + at));
}

/** target += weight · exp(rate · x). May touch three values past the end. */
export function addExponentials(target: usize, weight: f32, rate: f32, x: usize, length: i32): void {
  for (let at: usize = 0; at < <usize>(length << 2); at += 16) {
    const term = f32x4.mul(
      f32x4.splat(weight),
      inline.always(exponential(f32x4.mul(f32x4.splat(rate), v128.load(x + at)))),
    );
    v128.store(target + at, f32x4.add(v128.load(target + at), term));
  }
}

/** target (rows × columns) = a (rows × inner) · b (inner × columns). Zeros in `a` cost nothing. */
export function multiplyMatrices(target: usize, a: usize, b: usize, rows: i32, inner: i32, columns: i32): void {
  const bytes: usize = columns << 2;
  for (let row = 0; row < rows; row++, target += bytes, a += inner << 2) {
    let first = 0;
    let end = inner;
    while (first < end && load<f32>(a + (first << 2)) === 0) first++;
    while (end > first && load<f32>(a + (end << 2) - 4) === 0) end--;
    // The last block spills into the next row, which is written later, or into the arena's slack.
    for (let at: usize = 0; at < bytes; at += 64) {
      let s0 = f32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      for (let k = first, from = b + at + <usize>first * bytes; k < end; k++, from += bytes) {
        const factor = v128.load32_splat(a + (k << 2));
        s0 = f32x4.add(s0, f32x4.mul(factor, v128.load(from)));
        s1 = f32x4.add(s1, f32x4.mul(factor, v128.load(from, 16)));
        s2 = f32x4.add(s2, f32x4.mul(factor, v128.load(from, 32)));
        s3 = f32x4.add(s3, f32x4.mul(factor, v128.load(from, 48)));
      }
      v128.store(target + at, s0);
      v128.store(target + at, s1, 16);
      v128.store(target + at, s2, 32);
      v128.store(target + at, s3, 48);
    }
  }
}

/** Pivots cleared from the other rows in one pass, which saves three in four loads and stores. */
const BLOCK = 4;

/** A row's value in the block's next column, once the `done` pivot rows above it have been cleared from the row. */
function clearedValue(row: usize, pivots: usize, bytes: usize, done: usize): f32 {
  let value = load<f32>(row + (done << 2));
  for (let k: usize = 0; k < done; k++)
    value -= load<f32>(row + (k << 2)) * load<f32>(pivots + k * bytes + (done << 2));
  return value;
}

/** Brings the best of the rows up to `end` to the top as pivots, and reduces them to the identity in their columns. */
function choosePivots(pivots: usize, end: usize, bytes: usize, count: usize, length: i32): void {
  for (let done: usize = 0; done < count; done++) {
    const pivot = pivots + done * bytes;
    let best = pivot;
    let largest: f32 = 0;
    for (let row = pivot; row < end; row += bytes) {
      const value = inline.always(clearedValue(row, pivots, bytes, done));
      if (abs(value) <= abs(largest)) continue;
      best = row;
      largest = value;
    }
    for (let at: usize = 0; best !== pivot && at < <usize>(length << 2); at += 4) {
      const value = load<f32>(best + at);
      store<f32>(best + at, load<f32>(pivot + at));
      store<f32>(pivot + at, value);
    }
    for (let k: usize = 0; k < done; k++)
      combine(pivot, 1, pivot, -load<f32>(pivot + (k << 2)), pivots + k * bytes, length);
    combine(pivot, 1 / largest, pivot, 0, pivot, length);
    for (let row = pivots; row < pivot; row += bytes)
      combine(row, 1, row, -load<f32>(row + (done << 2)), pivot, length);
  }
}

function clearBlock(row: usize, pivots: usize, bytes: usize, length: i32): void {
  const f0 = v128.load32_splat(row);
  const f1 = v128.load32_splat(row, 4);
  const f2 = v128.load32_splat(row, 8);
  const f3 = v128.load32_splat(row, 12);
  for (let at: usize = 0; at < <usize>(length << 2); at += 16) {
    const upper = f32x4.add(f32x4.mul(f0, v128.load(pivots + at)), f32x4.mul(f1, v128.load(pivots + bytes + at)));
    const lower = f32x4.add(
      f32x4.mul(f2, v128.load(pivots + 2 * bytes + at)),
      f32x4.mul(f3, v128.load(pivots + 3 * bytes + at)),
    );
    v128.store(row + at, f32x4.sub(v128.load(row + at), f32x4.add(upper, lower)));
  }
}

/** Gauss–Jordan with row pivoting on [A | B], which leaves A⁻¹B in B's place. `columns` is divisible by four. */
export function eliminate(matrix: usize, rows: i32, columns: i32): void {
  const bytes: usize = columns << 2;
  for (let first = 0; first < rows; first += BLOCK) {
    const top = matrix + (first << 2);
    const pivots = top + <usize>first * bytes;
    const end = top + <usize>rows * bytes;
    const count = <usize>min(BLOCK, rows - first);
    const length = columns - first;
    choosePivots(pivots, end, bytes, count, length);
    for (let row = top; row < end; row += bytes) {
      if (row >= pivots && row < pivots + count * bytes) continue;
      if (count === BLOCK) inline.always(clearBlock(row, pivots, bytes, length));
      else
        for (let k: usize = 0; k < count; k++)
          combine(row, 1, row, -load<f32>(row + (k << 2)), pivots + k * bytes, length);
    }
  }
}
