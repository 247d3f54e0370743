import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { resident, scratchFloats, scratching } from "../../kernels/arena.ts";
import { convolve } from "../../kernels/convolve.ts";
import { combine, multiply } from "../../kernels/dense.ts";
import { rangeOf } from "../../kernels/levels.ts";
import { blur, gaussianTaps } from "../image/blur.ts";
import { dilate } from "../image/dilate.ts";
import { blankMask, type Image, type Mask } from "../image/image.ts";
import { findPatches, paintPatch } from "../image/patches.ts";
import { median, quantile, robustDeviation } from "../numeric/statistics.ts";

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
const SMOOTHING = 0.8;
/** Neighbouring coarse pixels are alike, so medians take every third. */
const SPARSE = 3;

function sparse(values: Float32Array): Float32Array {
  const kept = new Float32Array(Math.ceil(values.length / SPARSE));
  for (let i = 0; i < kept.length; i++) kept[i] = values[i * SPARSE];
  return kept;
}

/** What stands on the surface exceeds both of these, in the first rounds and from then on. */
const LIMITS = [
  { unevenness: 10, peak: 0.08 },
  { unevenness: 7, peak: 0.03 },
  { unevenness: 4, peak: 0 },
];
const across = (index: number, length: number): number => (2 * index + 1) / length - 1;

/** Over a row's bare pixels: the sums of x⁰ to x⁴, then those of the value times x⁰ to x². */
function sumRow({ width, values }: Image, bare: Uint8Array, row: number, sums: Float64Array): void {
  sums.fill(0);
  for (let column = 0, at = row * width; column < width; column++, at++) {
    if (!bare[at]) continue;
    const x = across(column, width);
    sums[0] += 1;
    sums[1] += x;
    sums[2] += x * x;
    sums[3] += x * x * x;
    sums[4] += x * x * x * x;
    sums[5] += values[at];
    sums[6] += values[at] * x;
    sums[7] += values[at] * x * x;
  }
}

/** Least squares over the bare pixels. */
export function fitQuadratic(image: Image, bare: Mask): Quadratic {
  const sums = new Float64Array(8);
  // Row q holds those sums over the whole image, with each term times y to the power q.
  const moments = new Float64Array(5 * 8);
  for (let row = 0; row < image.height; row++) {
    sumRow(image, bare.values, row, sums);
    for (let q = 0, power = 1; q < 5; q++, power *= across(row, image.height)) {
      for (let k = 0; k < 8; k++) moments[8 * q + k] += sums[k] * power;
    }
  }
  const normal = new Matrix(POWERS.map(([p, q]) => POWERS.map(([r, s]) => moments[8 * (q + s) + p + r])));
  const right = Matrix.columnVector(POWERS.map(([p, q]) => moments[8 * q + 5 + p]));
  return new CholeskyDecomposition(normal.add(Matrix.eye(6, 6, 1e-6))).solve(right).to1DArray();
}

/** Subtracts the quadratic from an image in the kernels' memory. */
export const subtractQuadratic = scratching(({ width, height, values }: Image, shape: Quadratic): void => {
  const [constant, ofX, ofY, ofXX, ofXY, ofYY] = shape;
  const powers = scratchFloats(3 * width);
  for (let column = 0; column < width; column++) {
    const x = across(column, width);
    powers[column] = 1;
    powers[width + column] = x;
    powers[2 * width + column] = x * x;
  }
  const [terms, line] = [resident([0, 0, ofXX]), scratchFloats(width)];
  for (let row = 0; row < height; row++) {
    const y = across(row, height);
    terms[0] = constant + y * (ofY + y * ofYY);
    terms[1] = ofX + y * ofXY;
    multiply(line, terms, powers, width);
    const target = values.subarray(row * width, (row + 1) * width);
    combine(target, 1, target, -1, line);
  }
});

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
  const [usualX, usualY] = [median(sparse(alongX)), median(sparse(alongY))];
  for (let at = 0; at < values.length; at++) alongX[at] = (alongX[at] - usualX) ** 2 + (alongY[at] - usualY) ** 2;
  const limit = 12 * quantile(sparse(alongX), 0.25);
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

/**
 * Fits a smooth surface to the pixels away from whatever stands on it. `finest` is the least unevenness to believe.
 * Call inside `withScratch`.
 */
export function fitSurface(coarse: Image, finest: number): Surface {
  const [rest, excess] = [0, 1].map(() => ({ ...coarse, values: scratchFloats(coarse.values.length) }));
  const taps = resident(gaussianTaps(SMOOTHING));
  const samples = new Float32Array(excess.values.length);
  let bare = calmestStretch(blur(coarse, SMOOTHING));
  for (let round = 1, before = 0; ; round++) {
    const shape = fitQuadratic(coarse, bare);
    const { values } = excess;
    rest.values.set(coarse.values);
    subtractQuadratic(rest, shape);
    // Smoothed only now: a blur would bend a steep surface at the border.
    convolve(rest.values, values, coarse.width, taps, taps);
    let count = 0;
    for (let at = 0; at < values.length; at += SPARSE) if (bare.values[at]) samples[count++] = values[at];
    const unevenness = Math.max(robustDeviation(samples.subarray(0, count)) || 0, finest);
    // Early rounds are lenient, so that the fit can reach a stretch of surface on the far side of a large print.
    const { min, max } = rangeOf(values);
    const times = LIMITS[Math.min(round, LIMITS.length) - 1];
    const limit = Math.max(times.unevenness * unevenness, times.peak * Math.max(max, -min));
    const standing = blankMask(coarse);
    for (let at = 0; at < values.length; at++) standing.values[at] = Number(Math.abs(values[at]) > limit);
    const next = invert(dilate(standing, 2));
    const settled = round > LIMITS.length && Math.abs(count - before) < 0.02 * count;
    if (settled || round === ROUNDS || !next.values.includes(1)) return { shape, excess, bare, unevenness };
    [bare, before] = [next, count];
  }
}
