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

/** Gauss–Jordan with row pivoting on [A | B], which leaves A⁻¹B in B's place and rubbish in A's. */
export function eliminate(matrix: usize, rows: i32, columns: i32): void {
  const bytes: usize = columns << 2;
  for (let k = 0; k < rows; k++) {
    const pivot = matrix + <usize>k * bytes;
    const here: usize = k << 2;
    let largest = pivot;
    for (let row = pivot + bytes; row < matrix + <usize>rows * bytes; row += bytes) {
      if (abs(load<f32>(row + here)) > abs(load<f32>(largest + here))) largest = row;
    }
    const scale: f32 = 1 / load<f32>(largest + here);
    for (let at = here; at < bytes; at += 4) {
      const value = load<f32>(largest + at);
      store<f32>(largest + at, load<f32>(pivot + at));
      store<f32>(pivot + at, value * scale);
    }
    const from: usize = here & ~31;
    for (let row = matrix; row < matrix + <usize>rows * bytes; row += bytes) {
      const factor = load<f32>(row + here);
      if (row !== pivot && abs(factor) > 1e-12)
        inline.always(combine(row + from, 1, row + from, -factor, pivot + from, <i32>(bytes - from) >> 2));
    }
  }
}
