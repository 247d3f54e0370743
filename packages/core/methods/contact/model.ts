import { resident, scratch, scratchFloats } from "../../../kernels/arena.ts";
import { contactGradient, contactHeat, contactMisfit } from "../../../kernels/contact.ts";
import { convolveAlong } from "../../../kernels/convolve.ts";
import { combine, dot } from "../../../kernels/dense.ts";
import { clamp } from "../../numeric/statistics.ts";
import { type Covariance, diffusionPasses, type Pass, REACH, tapsOfVariance } from "./diffusion.ts";
import { type Grid, GUTTER } from "./features.ts";
import { SmoothField } from "./smooth-field.ts";

/** What is fitted beside the outline and the pressure. */
export interface Scalars extends Covariance {
  gain: number;
  offset: number;
}

/** How far each scalar is expected to stray from its start: log gain, log variance, stretch, shear and offset. */
const SPREADS = [0.09, 0.35, 0.33, 0.33, 0.1];
/** The pressure's log deviation, and the size of its features as a share of the trace and at least in blurs. */
const PRESSURE = { spread: 0.15, share: 0.085, blurs: 3 };
const LEVEL_VARIANCE = 1.6;
/** The well deepens with the root of the warmth to this power. If it did not, ever smaller and hotter would always pay. */
const WELL_RISE = 0.5;
const MOST_VARIANCE = 9;
/** The most that the stretch and the shear can each be, as a share of the mean variance. */
const MOST_GRAIN = 0.45;
const GUARD_ROWS = Math.ceil(REACH * Math.sqrt(MOST_VARIANCE * (1 + MOST_GRAIN)));

const at = (array: Float32Array | Float64Array): number => array.byteOffset;

/**
 * data ≈ G(covariance) ∗ (gain · (1 + pressure)² · sigmoid(level)) + offset, and the energy that measures a fit.
 * A point holds the level's departure from its start before smoothing, the pressure's weights, then the scalars.
 * Make and use it inside one `withScratch`.
 */
export class ContactModel {
  readonly size: number;
  /** How hard the patch is pushed towards 0 or 1. */
  well = 0;
  /** The level and the weighted misfit at the last point evaluated. */
  readonly level: Float32Array;
  misfit = 0;

  private readonly grid: Grid;
  private readonly field: SmoothField;
  private readonly smoothing: Pass[];
  /** Each unknown is measured in a unit that moves the model about as much as a unit of the level does. */
  private readonly units: number[];
  private readonly pressureUnit: number;
  private readonly sums = scratch<Float64Array>(Float64Array, 5);
  private readonly given: Record<"start" | "data" | "weight" | "live", Float32Array>;
  private readonly work: Record<"weights" | "pressure" | "patch" | "heat" | "model" | "pull" | "spare", Float32Array>;
  private readonly between: Float32Array[];

  constructor(grid: Grid) {
    const { width, height, cells, start } = grid;
    const length = width * height;
    const guard = 4 * Math.ceil((GUARD_ROWS * (width + 1)) / 4);
    const guarded = (): Float32Array =>
      scratchFloats(length + 2 * guard)
        .fill(0)
        .subarray(guard, guard + length);
    const live = scratchFloats(length).fill(1);
    for (let row = 1; row <= height; row++) live.fill(0, row * width - GUTTER, row * width);
    const scale = Math.max(PRESSURE.share * Math.max(cells.width, cells.height), PRESSURE.blurs * start.blur);

    this.grid = grid;
    this.field = new SmoothField(grid, 2 * cells.x + cells.width, scale);
    this.size = length + this.field.size + SPREADS.length;
    this.smoothing = [1, width].map((stride) => [stride, tapsOfVariance(LEVEL_VARIANCE)]);
    this.level = scratchFloats(length);
    this.given = { start: resident(start.level), data: resident(grid.data), weight: resident(grid.weight), live };
    const [pressure, patch, weights] = [scratchFloats(length), scratchFloats(length), scratchFloats(this.field.size)];
    this.work = { weights, pressure, patch, heat: guarded(), model: guarded(), pull: guarded(), spare: guarded() };
    this.between = [guarded(), guarded()];

    const warmth = Math.sqrt(dot(this.given.data, this.given.data) + 1) / start.gain;
    this.units = [0.08 / warmth, 0.4 / warmth, 0.7 / warmth, 0.7 / warmth, (0.094 * start.gain) / Math.sqrt(length)];
    this.pressureUnit = (0.028 * start.gain) / scale;
  }

  private departures(point: Float32Array): number[] {
    return this.units.map((unit, k) => unit * point[this.size - SPREADS.length + k]);
  }

  scalars(point: Float32Array): Scalars {
    const { blur, gain } = this.grid.start;
    const [logGain, logVariance, stretch, shear, offset] = this.departures(point);
    const variance = clamp(blur ** 2 * Math.exp(logVariance), 0.05, MOST_VARIANCE);
    const [along, across] = [stretch, shear].map((value) => variance * MOST_GRAIN * Math.tanh(value / MOST_GRAIN));
    return { gain: gain * Math.exp(logGain), offset, xx: variance + along, yy: variance - along, xy: across };
  }

  /** Symmetric passes are their own adjoint, so this serves the model and its gradient alike. */
  private filter(source: Float32Array, target: Float32Array, passes: Pass[]): void {
    passes.forEach((pass, k) => {
      convolveAlong(k ? this.between[k - 1] : source, k < passes.length - 1 ? this.between[k] : target, ...pass);
    });
  }

  /** Fills in the level, the pressure, the patch, its heat and the model. */
  private render(point: Float32Array, gain: number, passes: Pass[]): void {
    const { level, given } = this;
    const { weights, pressure, patch, heat, model, spare } = this.work;
    combine(spare, 1, point, 0, point);
    this.filter(spare, level, this.smoothing);
    combine(level, 1, level, 1, given.start);
    combine(weights, this.pressureUnit, point.subarray(level.length), 0, point);
    this.field.expand(weights, pressure);
    contactHeat(at(patch), at(heat), at(level), at(pressure), at(given.live), gain, level.length);
    this.filter(heat, model, passes);
  }

  /** Turns the derivatives by the variances along x, y and the diagonal into those by log variance, stretch and shear. */
  private byCovariance({ xx, yy, xy }: Covariance): number[] {
    const [, , byX, byY, byDiagonal] = this.sums;
    const byShear = (xy < 0 ? -1 : 1) * (byDiagonal - byX - byY);
    const variance = (xx + yy) / 2;
    const easing = (part: number): number => variance * (1 - (part / variance / MOST_GRAIN) ** 2);
    return [byX * xx + byY * yy + byShear * xy, (byX - byY) * easing((xx - yy) / 2), byShear * easing(xy)];
  }

  /** The energy at a point; also fills in its gradient. */
  energy(point: Float32Array, gradient: Float32Array): number {
    const { field, given, grid, pressureUnit, sums } = this;
    const { weights, pressure, patch, heat, model, pull, spare } = this.work;
    const { length } = this.level;
    const scalars = this.scalars(point);
    const passes = diffusionPasses(scalars, grid.width);
    this.render(point, scalars.gain, passes);

    const [diagonal] = passes[2];
    contactMisfit(
      at(pull),
      at(sums),
      at(model),
      at(given.data),
      at(given.weight),
      scalars.offset,
      grid.width,
      diagonal,
      length,
    );
    this.misfit = sums[0];
    const byGain = dot(pull, model);
    const [byHeat, byLevel, byPressure] = [model, spare, pull];
    this.filter(pull, byHeat, passes);
    const depth = this.well * (scalars.gain / grid.start.gain) ** (WELL_RISE / 2);
    const well = contactGradient(
      at(byLevel),
      at(byPressure),
      at(byHeat),
      at(patch),
      at(heat),
      at(pressure),
      depth,
      WELL_RISE,
      length,
    );
    this.filter(byLevel, gradient.subarray(0, length), this.smoothing);

    const stiffness = ((2 * pressureUnit) / PRESSURE.spread) ** 2;
    const ownWeights = point.subarray(length, length + field.size);
    field.gather(byPressure, weights);
    combine(gradient.subarray(length, length + field.size), pressureUnit, weights, stiffness, ownWeights);
    let prior = 0.5 * stiffness * dot(ownWeights, ownWeights);

    const slopes = [byGain + (WELL_RISE / 2) * well, ...this.byCovariance(scalars), sums[1]];
    for (const [k, departure] of this.departures(point).entries()) {
      prior += 0.5 * (departure / SPREADS[k]) ** 2;
      gradient[length + field.size + k] = this.units[k] * (slopes[k] + departure / SPREADS[k] ** 2);
    }
    return this.misfit + well + prior;
  }
}
