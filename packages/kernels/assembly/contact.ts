// The pointwise parts of the contact model's energy and gradient. Lengths are divisible by four.
import { exponential } from "./lanes/exponential";
import { sumOfLanes } from "./lanes/sum";

/** patch = sigmoid(level) and heat = gain · live · (1 + pressure)² · patch */
export function contactHeat(
  patch: usize,
  heat: usize,
  level: usize,
  pressure: usize,
  live: usize,
  gain: f32,
  length: i32,
): void {
  const one = f32x4.splat(1);
  for (let at: usize = 0; at < <usize>(length << 2); at += 16) {
    const falling = f32x4.pmin(f32x4.pmax(f32x4.neg(v128.load(level + at)), f32x4.splat(-14)), f32x4.splat(14));
    const share = f32x4.div(one, f32x4.add(one, inline.always(exponential(falling))));
    const root = f32x4.add(one, v128.load(pressure + at));
    const amplitude = f32x4.mul(f32x4.mul(root, root), f32x4.mul(f32x4.splat(gain), v128.load(live + at)));
    v128.store(patch + at, share);
    v128.store(heat + at, f32x4.mul(amplitude, share));
  }
}

/** The second derivative along `step` bytes, to fourth order and times twelve. */
function bend(at: usize, step: usize): v128 {
  const near = f32x4.add(v128.load(at - step), v128.load(at + step));
  const far = f32x4.add(v128.load(at - 2 * step), v128.load(at + 2 * step));
  return f32x4.sub(f32x4.sub(f32x4.mul(f32x4.splat(16), near), far), f32x4.mul(f32x4.splat(30), v128.load(at)));
}

/**
 * pull = weight · (model + offset − data). Stores five doubles in `sums`: the misfit's energy, and its derivatives by the
 * offset and by the blur's variances along x, along y and along the diagonal that lies `diagonal` values apart.
 */
export function contactMisfit(
  pull: usize,
  sums: usize,
  model: usize,
  data: usize,
  weight: usize,
  offset: f32,
  width: i32,
  diagonal: i32,
  length: i32,
): void {
  let energy = f32x4.splat(0);
  let byOffset = energy;
  let byX = energy;
  let byY = energy;
  let byDiagonal = energy;
  for (let at: usize = 0; at < <usize>(length << 2); at += 16) {
    const misfit = f32x4.sub(f32x4.add(v128.load(model + at), f32x4.splat(offset)), v128.load(data + at));
    const weighted = f32x4.mul(misfit, v128.load(weight + at));
    v128.store(pull + at, weighted);
    energy = f32x4.add(energy, f32x4.mul(weighted, misfit));
    byOffset = f32x4.add(byOffset, weighted);
    // The heat equation: more variance changes the model by half its second derivative.
    byX = f32x4.add(byX, f32x4.mul(weighted, inline.always(bend(model + at, 4))));
    byY = f32x4.add(byY, f32x4.mul(weighted, inline.always(bend(model + at, width << 2))));
    byDiagonal = f32x4.add(byDiagonal, f32x4.mul(weighted, inline.always(bend(model + at, diagonal << 2))));
  }
  store<f64>(sums, sumOfLanes(energy) / 2);
  store<f64>(sums, sumOfLanes(byOffset), 8);
  store<f64>(sums, sumOfLanes(byX) / 24, 16);
  store<f64>(sums, sumOfLanes(byY) / 24, 24);
  store<f64>(sums, sumOfLanes(byDiagonal) / 24, 32);
}

/**
 * From the energy's derivative by the heat, its derivatives by the level and the pressure, with those of the double well
 * added. Returns the well's energy: Σ well · (1 + r + r²/2) · patch · (1 − patch), with r = rise · pressure.
 */
export function contactGradient(
  byLevel: usize,
  byPressure: usize,
  byHeat: usize,
  patch: usize,
  heat: usize,
  pressure: usize,
  well: f32,
  rise: f32,
  length: i32,
): f64 {
  const one = f32x4.splat(1);
  let energy = f32x4.splat(0);
  for (let at: usize = 0; at < <usize>(length << 2); at += 16) {
    const share = v128.load(patch + at);
    const rest = f32x4.sub(one, share);
    const undecided = f32x4.mul(share, rest);
    const pressed = v128.load(pressure + at);
    const lifted = f32x4.add(one, f32x4.mul(f32x4.splat(rise), pressed));
    const depth = f32x4.mul(f32x4.splat(well / 2), f32x4.add(one, f32x4.mul(lifted, lifted)));
    const byLogHeat = f32x4.mul(v128.load(byHeat + at), v128.load(heat + at));
    const wellByLevel = f32x4.mul(f32x4.mul(depth, undecided), f32x4.sub(rest, share));
    const wellByPressure = f32x4.mul(f32x4.mul(f32x4.splat(well * rise), lifted), undecided);
    v128.store(byLevel + at, f32x4.add(f32x4.mul(rest, byLogHeat), wellByLevel));
    v128.store(
      byPressure + at,
      f32x4.add(f32x4.div(f32x4.add(byLogHeat, byLogHeat), f32x4.add(one, pressed)), wellByPressure),
    );
    energy = f32x4.add(energy, f32x4.mul(depth, undecided));
  }
  return sumOfLanes(energy);
}
