/** The index that `at` lands on when a line of `length` samples is mirrored about its outer edges. */
function mirrored(at: i32, length: i32): i32 {
  if (<u32>at < <u32>length) return at;
  const period = 2 * length;
  const folded = ((at % period) + period) % period;
  return folded < length ? folded : period - 1 - folded;
}

/** Sums symmetric pairs of lines. `lines` holds the 2·radius + 1 addresses; exactly `width` values are written. */
function weighLines(lines: usize, target: usize, width: i32, taps: usize, radius: i32): void {
  const middle = lines + (radius << 2);
  const centre = load<usize>(middle);
  const bytes: usize = width << 2;
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    let tap = v128.load32_splat(taps);
    let a = f32x4.mul(tap, v128.load(centre + at));
    let b = f32x4.mul(tap, v128.load(centre + at, 16));
    let c = f32x4.mul(tap, v128.load(centre + at, 32));
    let d = f32x4.mul(tap, v128.load(centre + at, 48));
    for (let k: usize = 4; k <= <usize>(radius << 2); k += 4) {
      tap = v128.load32_splat(taps + k);
      const before = load<usize>(middle - k) + at;
      const after = load<usize>(middle + k) + at;
      a = f32x4.add(a, f32x4.mul(tap, f32x4.add(v128.load(before), v128.load(after))));
      b = f32x4.add(b, f32x4.mul(tap, f32x4.add(v128.load(before, 16), v128.load(after, 16))));
      c = f32x4.add(c, f32x4.mul(tap, f32x4.add(v128.load(before, 32), v128.load(after, 32))));
      d = f32x4.add(d, f32x4.mul(tap, f32x4.add(v128.load(before, 48), v128.load(after, 48))));
    }
    v128.store(target + at, a);
    v128.store(target + at, b, 16);
    v128.store(target + at, c, 32);
    v128.store(target + at, d, 48);
  }
  for (; at < bytes; at += 16) {
    let sum = f32x4.mul(v128.load32_splat(taps), v128.load(centre + at));
    for (let k: usize = 4; k <= <usize>(radius << 2); k += 4) {
      const pair = f32x4.add(v128.load(load<usize>(middle - k) + at), v128.load(load<usize>(middle + k) + at));
      sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(taps + k), pair));
    }
    // The lanes past the end spill into the next row, which is written later, or into the arena's slack.
    v128.store(target + at, sum);
  }
}

/** Separable symmetric filter with mirrored borders. `work` holds width + 6·max(radii) + 16 values. */
export function convolve(
  source: usize,
  target: usize,
  width: i32,
  height: i32,
  tapsX: usize,
  radiusX: i32,
  tapsY: usize,
  radiusY: i32,
  work: usize,
): void {
  const rows = work;
  const shifts = rows + ((2 * radiusY + 1) << 2);
  const line = shifts + ((3 * radiusX + 1) << 2);
  for (let k = -radiusX; k <= radiusX; k++) store<usize>(shifts + ((k + radiusX) << 2), line + (k << 2));
  for (let y = 0; y < height; y++) {
    for (let k = -radiusY; k <= radiusY; k++) {
      store<usize>(rows + ((k + radiusY) << 2), source + ((mirrored(y + k, height) * width) << 2));
    }
    weighLines(rows, line, width, tapsY, radiusY);
    for (let k = 1; k <= radiusX; k++) {
      store<f32>(line - (k << 2), load<f32>(line + (mirrored(-k, width) << 2)));
      store<f32>(line + ((width - 1 + k) << 2), load<f32>(line + (mirrored(width - 1 + k, width) << 2)));
    }
    weighLines(shifts, target + ((y * width) << 2), width, tapsX, radiusX);
  }
}

/** Symmetric filter along a flat array, with taps `stride` values apart. It reads past both ends of the source. */
export function convolveAlong(
  source: usize,
  target: usize,
  length: i32,
  stride: i32,
  taps: usize,
  radius: i32,
  work: usize,
): void {
  for (let k = -radius; k <= radius; k++) store<usize>(work + ((k + radius) << 2), source + ((k * stride) << 2));
  weighLines(work, target, length, taps, radius);
}
