/** eˣ in four lanes, to about 2e-7. Stays within e^±30, so that no product of results turns subnormal and slow. */
export function exponential(x: v128): v128 {
  const scaled = f32x4.mul(f32x4.pmin(f32x4.pmax(x, f32x4.splat(-30)), f32x4.splat(30)), f32x4.splat(<f32>Math.LOG2E));
  // Adding 1.5·2²³ rounds to a whole number and leaves it in the low bits.
  const shifted = f32x4.add(scaled, f32x4.splat(12582912));
  const r = f32x4.mul(f32x4.sub(scaled, f32x4.sub(shifted, f32x4.splat(12582912))), f32x4.splat(<f32>Math.LN2));
  let series = f32x4.add(f32x4.mul(r, f32x4.splat(1.0 / 720)), f32x4.splat(1.0 / 120));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(shifted, 23));
}
