/** Points around each of the two rings. `costs` has a row for each point of one, and a column for each of the other. */
const POINTS = 64;
const ROW: usize = POINTS << 2;

function pairCost(costs: usize, i: i32, j: i32): f32 {
  return load<f32>(costs + (((i & (POINTS - 1)) * POINTS + (j & (POINTS - 1))) << 2));
}

/** The shift for which pairing each point i with point shift + way·i costs least. */
function bestShift(costs: usize, way: i32, work: usize): i32 {
  const twice = work + ROW;
  for (let at: usize = 0; at < ROW; at += 16) v128.store(work + at, f32x4.splat(0));
  for (let i = 0; i < POINTS; i++) {
    // With the row written twice over, any turn of it is one run.
    for (let at: usize = 0; at < ROW; at += 16) {
      const four = v128.load(costs + <usize>i * ROW + at);
      v128.store(twice + at, four);
      v128.store(twice + ROW + at, four);
    }
    const turned = twice + (((way * i) & (POINTS - 1)) << 2);
    for (let at: usize = 0; at < ROW; at += 16)
      v128.store(work + at, f32x4.add(v128.load(work + at), v128.load(turned + at)));
  }
  let best = 0;
  for (let shift = 1; shift < POINTS; shift++) {
    if (load<f32>(work + (shift << 2)) < load<f32>(work + (best << 2))) best = shift;
  }
  return best;
}

function lesser(a: f32, b: f32): f32 {
  return select<f32>(a, b, a < b);
}

/** Dynamic time warping, once around from the best pair of the best shift. `work` holds 3·64 values. */
export function warpRings(costs: usize, way: i32, slack: i32, stretchCost: f32, work: usize): f32 {
  const shift = bestShift(costs, way, work);
  let anchor = 0;
  for (let i = 1; i < POINTS; i++) {
    if (pairCost(costs, i, shift + way * i) < pairCost(costs, anchor, shift + way * anchor)) anchor = i;
  }
  // The least cost so far for each lead of one ring over the other, with a wall after the last.
  const level = work + (slack << 2);
  for (let lead = -slack; lead <= slack + 1; lead++) store<f32>(level + (lead << 2), lead ? Infinity : 0);
  for (let i = anchor; i < anchor + POINTS; i++) {
    let total: f32 = Infinity;
    for (let lead = -slack; lead <= slack; lead++) {
      const at = level + (lead << 2);
      const before = lesser(load<f32>(at), stretchCost + lesser(total, load<f32>(at, 4)));
      total = before + pairCost(costs, i, shift + way * (i + lead));
      store<f32>(at, total);
    }
  }
  return load<f32>(level) / <f32>POINTS;
}
