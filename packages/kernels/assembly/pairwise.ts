/** The distance from each of `firstCount` vectors to each of `secondCount`, row by row. `length` is a multiple of 4. */
export function pairwiseDistances(
  first: usize,
  firstCount: usize,
  second: usize,
  secondCount: usize,
  length: i32,
  target: usize,
): void {
  const bytes: usize = length << 2;
  let out = target;
  for (let a = first; a < first + firstCount * bytes; a += bytes) {
    for (let b = second; b < second + secondCount * bytes; b += bytes) {
      let sum = f32x4.splat(0);
      for (let at: usize = 0; at < bytes; at += 16) {
        const difference = f32x4.sub(v128.load(a + at), v128.load(b + at));
        sum = f32x4.add(sum, f32x4.mul(difference, difference));
      }
      sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
      store<f32>(out, sqrt<f32>(f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1)));
      out += 4;
    }
  }
}
