/**
 * One step of a pulse-coupled network, four neurons at a time. Every array holds one float a neuron.
 * `firstSteps` is 0 until a neuron has fired, and then the step at which it first did.
 */
export function pulse(
  feed: usize,
  link: usize,
  activity: usize,
  threshold: usize,
  pulses: usize,
  firstSteps: usize,
  count: i32,
  memory: f32,
  linking: f32,
  decay: f32,
  rise: f32,
  step: f32,
): void {
  const one = f32x4.splat(1);
  for (let at: usize = 0; at < <usize>(count << 2); at += 16) {
    const gain = f32x4.add(one, f32x4.mul(f32x4.splat(linking), v128.load(link + at)));
    const kept = f32x4.mul(f32x4.splat(memory), v128.load(activity + at));
    const excited = f32x4.add(kept, f32x4.mul(v128.load(feed + at), gain));
    const decayed = f32x4.mul(f32x4.splat(decay), v128.load(threshold + at));
    const bar = f32x4.add(decayed, f32x4.mul(f32x4.splat(rise), v128.load(pulses + at)));
    const fires = f32x4.gt(excited, bar);
    const first = v128.load(firstSteps + at);
    v128.store(activity + at, excited);
    v128.store(threshold + at, bar);
    v128.store(pulses + at, v128.and(fires, one));
    v128.store(
      firstSteps + at,
      v128.bitselect(f32x4.splat(step), first, v128.and(fires, f32x4.eq(first, f32x4.splat(0)))),
    );
  }
}
