import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { dilate } from "../image/dilate.ts";
import { blankImage, blankMask, type Image, type Mask } from "../image/image.ts";
import { findPatches, paintPatch } from "../image/patches.ts";
import { extent, median, quantile, robustDeviation } from "../numeric/statistics.ts";

/** The coefficients of 1, x, y, x², xy and y², with x and y from −1 to 1 across the frame. */
export type Quadratic = number[];

export interface Surface {
  shape: Quadratic;
  /** The coarse image less the surface. */
  excess: Image;
  /** 1 where the coarse image shows the bare surface. */
  bare: Mask;
  /** The deviation of the excess there. */
  unevenness: number;
}

const POWERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [2, 0],
  [1, 1],
  [0, 2],
];
const ROUNDS = 7;
const LENIENCY = [0.08, 0.03];
const across = (index: number, length: number): number => (2 * index + 1) / length - 1;

/** Least squares over the bare pixels. Sums are taken a row at a time, as moments of x. */
function fitQuadratic({ width, height, values }: Image, bare: Mask): Quadratic {
  const normal = Matrix.eye(6, 6, 1e-6);
  const right = Matrix.zeros(6, 1);
  const moments = new Float64Array(25);
  for (let row = 0; row < height; row++) {
    let [n, x1, x2, x3, x4, v0, v1, v2] = [0, 0, 0, 0, 0, 0, 0, 0];
    for (let column = 0, at = row * width; column < width; column++, at++) {
      if (!bare.values[at]) continue;
      const x = across(column, width);
      n += 1;
      x1 += x;
      x2 += x * x;
      x3 += x * x * x;
      x4 += x * x * x * x;
      v0 += values[at];
      v1 += values[at] * x;
      v2 += values[at] * x * x;
    }
    const y = across(row, height);
    const ofX = [n, x1, x2, x3, x4];
    const ofY = [1, y, y * y, y * y * y, y * y * y * y];
    for (let i = 0; i < 25; i++) moments[i] += ofX[i % 5] * ofY[Math.floor(i / 5)];
    POWERS.forEach(([p, q], i) => right.set(i, 0, right.get(i, 0) + [v0, v1, v2][p] * ofY[q]));
  }
  POWERS.forEach(([p, q], i) => {
    POWERS.forEach(([r, s], j) => normal.set(i, j, normal.get(i, j) + moments[p + r + 5 * (q + s)]));
  });
  return new CholeskyDecomposition(normal).solve(right).to1DArray();
}

/** Writes the image less the quadratic into `target`, which may be the image itself. */
export function subtractQuadratic({ width, height, values }: Image, shape: Quadratic, target: Image): Image {
  const [constant, ofX, ofY, ofXX, ofXY, ofYY] = shape;
  const out = target.values;
  for (let row = 0; row < height; row++) {
    const y = across(row, height);
    const base = constant + y * (ofY + y * ofYY);
    const slope = ofX + y * ofXY;
    for (let at = row * width, end = at + width, x = across(0, width), step = 2 / width; at < end; at++, x += step) {
      out[at] = values[at] - base - x * (slope + x * ofXX);
    }
  }
  return target;
}

/** A first guess at the bare surface: the largest stretch whose slope is the frame's usual one. */
function calmestStretch({ width, height, values }: Image): Mask {
  const alongX = new Float32Array(values.length);
  const alongY = new Float32Array(values.length);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = y * width; x < width; x++, at++) {
      alongX[at] = values[x + 1 < width ? at + 1 : at] - values[x ? at - 1 : at];
      alongY[at] = values[y + 1 < height ? at + width : at] - values[y ? at - width : at];
    }
  }
  const [usualX, usualY] = [median(alongX), median(alongY)];
  for (let at = 0; at < values.length; at++) alongX[at] = (alongX[at] - usualX) ** 2 + (alongY[at] - usualY) ** 2;
  const limit = 12 * quantile(alongX, 0.25);
  const busy = blankMask({ width, height });
  for (let at = 0; at < values.length; at++) busy.values[at] = Number(alongX[at] > limit);
  const calm = invert(dilate(busy, 1));
  const patches = findPatches(calm);
  if (patches.length === 0) return invert(busy);
  // The surface runs out of the frame; the flat middle of a large print does not.
  const worth = ({ x, y, width: w, height: h, area }: (typeof patches)[0]): number =>
    area * (0.2 + Number(x === 0) + Number(y === 0) + Number(x + w === width) + Number(y + h === height));
  calm.values.fill(0);
  paintPatch(
    calm,
    patches.reduce((a, b) => (worth(b) > worth(a) ? b : a)),
    1,
  );
  return calm;
}

function invert(mask: Mask): Mask {
  for (let at = 0; at < mask.values.length; at++) mask.values[at] ^= 1;
  return mask;
}

/** Fits a smooth surface to the pixels away from whatever stands on it. `finest` is the least unevenness to believe. */
export function fitSurface(coarse: Image, finest: number): Surface {
  const excess = blankImage(coarse);
  const samples = new Float32Array(excess.values.length);
  let bare = calmestStretch(coarse);
  for (let round = 1, before = 0; ; round++) {
    const shape = fitQuadratic(coarse, bare);
    const { values } = subtractQuadratic(coarse, shape, excess);
    let count = 0;
    for (let at = 0; at < values.length; at++) if (bare.values[at]) samples[count++] = values[at];
    const unevenness = Math.max(robustDeviation(samples.subarray(0, count)), finest);
    // Early rounds are lenient, so that the fit can reach a stretch of surface on the far side of a large print.
    const { min, max } = extent(values);
    const limit = Math.max(3.5 * unevenness, (LENIENCY[round - 1] ?? 0) * Math.max(max, -min));
    const standing = blankMask(coarse);
    for (let at = 0; at < values.length; at++) standing.values[at] = Number(Math.abs(values[at]) > limit);
    const next = invert(dilate(standing, 2));
    const settled = round > LENIENCY.length && Math.abs(count - before) < 0.02 * count;
    if (settled || round === ROUNDS || !next.values.includes(1)) return { shape, excess, bare, unevenness };
    [bare, before] = [next, count];
  }
}
