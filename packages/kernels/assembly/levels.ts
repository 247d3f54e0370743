/** Widens `bounds` (least, greatest) to take in the values, leaving out NaN. Tells whether there was a NaN. */
export function widenRange(bounds: usize, values: usize, length: i32): bool {
  let low = v128.load32_splat(bounds);
  let high = v128.load32_splat(bounds, 4);
  let missing = i32x4.splat(0);
  // The lanes past the end repeat the first value.
  v128.store(values + (length << 2), v128.load32_splat(values));
  for (let at: usize = 0; at < <usize>(length << 2); at += 16) {
    const value = v128.load(values + at);
    low = f32x4.pmin(low, value);
    high = f32x4.pmax(high, value);
    missing = v128.or(missing, f32x4.ne(value, value));
  }
  low = f32x4.pmin(low, v128.shuffle<f32>(low, low, 2, 3, 0, 1));
  high = f32x4.pmax(high, v128.shuffle<f32>(high, high, 2, 3, 0, 1));
  store<f32>(bounds, min(f32x4.extract_lane(low, 0), f32x4.extract_lane(low, 1)));
  store<f32>(bounds, max(f32x4.extract_lane(high, 0), f32x4.extract_lane(high, 1)), 4);
  return v128.any_true(missing);
}

/** values = (values − origin) / step. May touch three values past the end. */
export function rescale(values: usize, origin: f32, step: f32, length: i32): void {
  for (let at: usize = 0; at < <usize>(length << 2); at += 16) {
    v128.store(values + at, f32x4.div(f32x4.sub(v128.load(values + at), f32x4.splat(origin)), f32x4.splat(step)));
  }
}
