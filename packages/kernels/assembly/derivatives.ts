function weighTwo(p: v128, a: v128, q: v128, b: v128): v128 {
  return f32x4.add(f32x4.mul(p, a), f32x4.mul(q, b));
}

/**
 * `masks` holds the nine weights of each of x, xx and xy. They have the grid's symmetry, so seven weights make all five
 * derivatives. The outermost pixels get no meaningful value.
 */
export function slopeAndBend(
  source: usize,
  width: i32,
  height: i32,
  masks: usize,
  slope: usize,
  bend: usize,
  share: f32,
): void {
  const firstCorner = v128.load32_splat(masks, 8);
  const firstSide = v128.load32_splat(masks, 20);
  const secondCorner = v128.load32_splat(masks, 36);
  const secondFlank = v128.load32_splat(masks, 40);
  const secondSide = v128.load32_splat(masks, 48);
  const secondCentre = v128.load32_splat(masks, 52);
  const twiceMixed = f32x4.splat(2 * load<f32>(masks, 72));
  const stride: usize = width << 2;
  const end: usize = stride * (height - 1) - 4;
  for (let at = stride + 4; at < end; at += 16) {
    const row = source + at - 4;
    const northWest = v128.load(row - stride);
    const north = v128.load(row - stride, 4);
    const northEast = v128.load(row - stride, 8);
    const west = v128.load(row);
    const east = v128.load(row, 8);
    const southWest = v128.load(row + stride);
    const south = v128.load(row + stride, 4);
    const southEast = v128.load(row + stride, 8);

    const falling = f32x4.sub(southEast, northWest);
    const rising = f32x4.sub(northEast, southWest);
    const x = weighTwo(firstCorner, f32x4.add(falling, rising), firstSide, f32x4.sub(east, west));
    const y = weighTwo(firstCorner, f32x4.sub(falling, rising), firstSide, f32x4.sub(south, north));

    const diagonal = f32x4.add(northWest, southEast);
    const counter = f32x4.add(northEast, southWest);
    const level = f32x4.add(west, east);
    const upright = f32x4.add(north, south);
    const common = weighTwo(secondCorner, f32x4.add(diagonal, counter), secondCentre, v128.load(row, 4));
    const xx = f32x4.add(common, weighTwo(secondSide, level, secondFlank, upright));
    const yy = f32x4.add(common, weighTwo(secondSide, upright, secondFlank, level));
    const mixed = f32x4.mul(f32x4.mul(x, y), f32x4.mul(twiceMixed, f32x4.sub(diagonal, counter)));

    const x2 = f32x4.mul(x, x);
    const y2 = f32x4.mul(y, y);
    const square = f32x4.add(x2, y2);
    const across = f32x4.div(f32x4.add(weighTwo(x2, xx, y2, yy), mixed), f32x4.add(square, f32x4.splat(1e-30)));
    const sideways = f32x4.sub(f32x4.add(xx, yy), across);
    v128.store(slope + at, f32x4.sqrt(square));
    v128.store(bend + at, f32x4.add(across, f32x4.mul(sideways, f32x4.splat(share))));
  }
}
