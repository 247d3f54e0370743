import { resident, scratch, scratchFloats } from "../../../kernels/arena.ts";
import { contactGradient, contactHeat, contactMisfit } from "../../../kernels/contact.ts";
import { convolveAlong } from "../../../kernels/convolve.ts";
import { combine, dot } from "../../../kernels/dense.ts";
import { gaussianTaps } from "../../image/blur.ts";
import { clamp } from "../../numeric/statistics.ts";
import { type Grid, GUTTER } from "./features.ts";
import { SmoothField } from "./pressure.ts";
import { T } from "./tuning.ts";

/** What is fitted beside the outline and the pressure. Variances are in cells. */
export interface Scalars {
  gain: number;
  offset: number;
  xx: number;
  yy: number;
  xy: number;
}

const [GAIN, WIDTH, STRETCH, SHEAR, OFFSET] = [0, 1, 2, 3, 4];
const SCALARS = 5;
const MOST_VARIANCE = 16;
/** The most that the stretch and the shear can each be, as a share of the mean variance. */
const MOST_GRAIN = 0.45;
const GUARD_ROWS = 3.5 * Math.sqrt(MOST_VARIANCE * (1 + MOST_GRAIN)) + 2;

/** Taps with this variance and no excess kurtosis. A narrow sampled Gaussian has neither. */
function tapsOfVariance(variance: number): number[] {
  if (variance < 0.8) {
    const far = variance ** 2 / 8 - variance / 24;
    return [1 - variance + 6 * far, variance / 2 - 4 * far, far];
  }
  const taps = [1];
  let sum = 1;
  for (let k = 1; k <= 3.5 * Math.sqrt(variance); k++)
    sum += 2 * taps[taps.push(Math.exp((-0.5 * k * k) / variance)) - 1];
  return taps.map((tap) => tap / sum);
}

/**
 * data ≈ G(covariance) ∗ (gain · (1 + pressure)² · sigmoid(level)) + offset, and the energy that measures a fit.
 * A point is the level's smooth departure from its start, the pressure's weights, then the scalars.
 * Make and use it inside one `withScratch`.
 */
export class ContactModel {
  readonly size: number;
  /** Pushes the patch towards 0 or 1. */
  well = 0;
  /** Of the last point evaluated. */
  readonly level: Float32Array;
  misfit = 0;

  private readonly grid: Grid;
  private readonly field: SmoothField;
  private readonly units: number[];
  private readonly pressureUnit: number;
  private readonly smoothing = Array.from(gaussianTaps(T.smooth));
  private readonly sums = scratch<Float64Array>(Float64Array, 5);
  private readonly weights: Float32Array;
  private readonly planes: Record<
    "start" | "data" | "weight" | "live" | "pressure" | "patch" | "heat" | "model" | "a" | "b" | "c",
    Float32Array
  >;

  constructor(grid: Grid, start: Float32Array) {
    const { width, height, cells, data } = grid;
    const length = width * height;
    const guard = 4 * Math.ceil((GUARD_ROWS * (width + 1)) / 4);
    const plane = (): Float32Array =>
      scratchFloats(length + 2 * guard)
        .fill(0)
        .subarray(guard, guard + length);
    const live = scratchFloats(length).fill(1);
    for (let row = 1; row <= height; row++) live.fill(0, row * width - GUTTER, row * width);
    this.grid = grid;
    this.level = scratchFloats(length);
    this.planes = {
      start: resident(start),
      data: resident(data),
      weight: resident(grid.weight),
      live,
      pressure: scratchFloats(length),
      patch: plane(),
      heat: plane(),
      model: plane(),
      a: plane(),
      b: plane(),
      c: plane(),
    };
    const scale = Math.max(T.pScale * Math.max(cells.width, cells.height), T.pMin * grid.blur);
    this.field = new SmoothField(grid, 2 * cells.x + cells.width, scale);
    this.weights = scratchFloats(this.field.size);
    this.size = length + this.field.size + SCALARS;

    // Each unknown is measured in a unit that moves the model about as much as one unit of the level does.
    const warmth = Math.sqrt(dot(this.planes.data, this.planes.data)) / grid.gain;
    const edges = warmth * 0.15;
    this.units = [
      T.kGain / warmth,
      T.kSigma / edges,
      T.kShape / edges,
      T.kShape / edges,
      (T.kOff * grid.gain) / Math.sqrt(length),
    ];
    this.pressureUnit = (T.kP * grid.gain) / (2 * scale);
  }

  private unscaled(point: Float32Array): number[] {
    return this.units.map((unit, k) => unit * point[this.size - SCALARS + k]);
  }

  scalars(point: Float32Array): Scalars {
    const raw = this.unscaled(point);
    const variance = clamp(this.grid.blur ** 2 * Math.exp(raw[WIDTH]), 0.05, MOST_VARIANCE);
    const [stretch, shear] = [raw[STRETCH], raw[SHEAR]].map((value) => MOST_GRAIN * Math.tanh(value / MOST_GRAIN));
    const gain = this.grid.gain * Math.exp(raw[GAIN]);
    return {
      gain,
      offset: raw[OFFSET],
      xx: variance * (1 + stretch),
      yy: variance * (1 - stretch),
      xy: variance * shear,
    };
  }

  /** Three one-way blurs make any covariance. Together they are their own adjoint. */
  private diffuse(source: Float32Array, target: Float32Array, passes: [stride: number, taps: number[]][]): void {
    const { a, b } = this.planes;
    convolveAlong(source, a, ...passes[0]);
    convolveAlong(a, b, ...passes[1]);
    convolveAlong(b, target, ...passes[2]);
  }

  private smooth(source: Float32Array, target: Float32Array): void {
    convolveAlong(source, this.planes.a, 1, this.smoothing);
    convolveAlong(this.planes.a, target, this.grid.width, this.smoothing);
  }

  readonly energy = (point: Float32Array, gradient: Float32Array): number => {
    const { level, weights, sums, field, grid, pressureUnit } = this;
    const { start, data, weight, live, pressure, patch, heat, model, b, c } = this.planes;
    const { width } = grid;
    const { length } = level;
    const { gain, offset, xx, yy, xy } = this.scalars(point);
    const diagonal = width + (xy < 0 ? -1 : 1);
    const slant = Math.abs(xy);
    const passes: [number, number[]][] = [
      [1, tapsOfVariance(xx - slant)],
      [width, tapsOfVariance(yy - slant)],
      [diagonal, tapsOfVariance(slant)],
    ];
    const at = (plane: Float32Array | Float64Array): number => plane.byteOffset;

    combine(b, 1, point, 0, point);
    this.smooth(b, level);
    combine(level, 1, level, 1, start);
    const ownWeights = point.subarray(length, length + field.size);
    combine(weights, pressureUnit, ownWeights, 0, ownWeights);
    field.expand(weights, pressure);
    contactHeat(at(patch), at(heat), at(level), at(pressure), at(live), gain, length);
    this.diffuse(heat, model, passes);

    contactMisfit(at(c), at(sums), at(model), at(data), at(weight), offset, width, diagonal, length);
    const [misfit, byOffset, byX, byY, byDiagonal] = sums;
    const byGain = dot(c, model);
    this.misfit = misfit;
    this.diffuse(c, model, passes);
    const undecided = contactGradient(
      at(b),
      at(c),
      at(model),
      at(patch),
      at(heat),
      at(pressure),
      this.well * (gain / grid.gain) ** (T.kappa / 2),
      T.kappa,
      length,
    );
    this.smooth(b, gradient.subarray(0, length));

    const stiffness = ((2 * pressureUnit) / T.pSpread) ** 2;
    field.gather(c, weights);
    combine(gradient.subarray(length, length + field.size), pressureUnit, weights, stiffness, ownWeights);
    let prior = 0.5 * stiffness * dot(ownWeights, ownWeights);

    const variance = (xx + yy) / 2;
    const byShear = (xy < 0 ? -1 : 1) * (byDiagonal - byX - byY);
    const easing = (share: number): number => variance * (1 - (share / variance / MOST_GRAIN) ** 2);
    const slopes = [
      byGain + (T.kappa / 2) * undecided,
      byX * xx + byY * yy + byShear * xy,
      (byX - byY) * easing((xx - yy) / 2),
      byShear * easing(xy),
      byOffset,
    ];
    const spreads = [
      T.gainPrior + (T.gainPriorSmall - T.gainPrior) * grid.smallness,
      T.sigmaPrior,
      T.shapePrior,
      T.shapePrior,
      0.1,
    ];
    this.unscaled(point).forEach((raw, k) => {
      prior += 0.5 * (raw / spreads[k]) ** 2;
      gradient[this.size - SCALARS + k] = this.units[k] * (slopes[k] + raw / spreads[k] ** 2);
    });
    return misfit + undecided + prior;
  };
}
