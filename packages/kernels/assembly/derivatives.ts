/** Three weights applied along a row, at four pixels side by side. */
function weighThree(left: usize, weights: usize): v128 {
  const first = f32x4.mul(v128.load(left), v128.load32_splat(weights));
  const second = f32x4.mul(v128.load(left, 4), v128.load32_splat(weights, 4));
  return f32x4.add(f32x4.add(first, second), f32x4.mul(v128.load(left, 8), v128.load32_splat(weights, 8)));
}

function weighNine(corner: usize, stride: usize, mask: usize): v128 {
  const upper = f32x4.add(
    inline.always(weighThree(corner, mask)),
    inline.always(weighThree(corner + stride, mask + 12)),
  );
  return f32x4.add(upper, inline.always(weighThree(corner + 2 * stride, mask + 24)));
}

/** `masks` holds the nine weights of each of x, y, xx, xy and yy. The outermost pixels get no meaningful value. */
export function slopeAndBend(
  source: usize,
  width: i32,
  height: i32,
  masks: usize,
  slope: usize,
  bend: usize,
  share: f32,
): void {
  const stride: usize = width << 2;
  const end: usize = stride * (height - 1) - 4;
  for (let at = stride + 4; at < end; at += 16) {
    const corner = source + at - stride - 4;
    const x = inline.always(weighNine(corner, stride, masks));
    const y = inline.always(weighNine(corner, stride, masks + 36));
    const xx = inline.always(weighNine(corner, stride, masks + 72));
    const xy = inline.always(weighNine(corner, stride, masks + 108));
    const yy = inline.always(weighNine(corner, stride, masks + 144));
    const x2 = f32x4.mul(x, x);
    const y2 = f32x4.mul(y, y);
    const square = f32x4.add(x2, y2);
    const mixed = f32x4.mul(f32x4.mul(x, y), f32x4.add(xy, xy));
    const weighted = f32x4.add(f32x4.add(f32x4.mul(x2, xx), f32x4.mul(y2, yy)), mixed);
    const across = f32x4.div(weighted, f32x4.add(square, f32x4.splat(1e-30)));
    const sideways = f32x4.sub(f32x4.add(xx, yy), across);
    v128.store(slope + at, f32x4.sqrt(square));
    v128.store(bend + at, f32x4.add(across, f32x4.mul(sideways, f32x4.splat(share))));
  }
}
