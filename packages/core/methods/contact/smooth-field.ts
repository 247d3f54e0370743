import { scratchFloats } from "../../../kernels/arena.ts";
import { multiply } from "../../../kernels/dense.ts";
import type { Size } from "../../image/image.ts";

/** Gaussian bumps along one axis, scaled so that weights of deviation 1 give a field of deviation 1. */
function bumps(
  length: number,
  scale: number,
  live = length,
): { count: number; byPlace: Float32Array; byBump: Float32Array } {
  const spacing = 1.6 * scale;
  const count = Math.ceil(live / spacing) + 1;
  const byPlace = scratchFloats(length * count);
  const byBump = scratchFloats(length * count);
  const height = Math.sqrt(spacing / (scale * Math.sqrt(Math.PI)));
  for (let place = 0; place < length; place++) {
    for (let bump = 0; bump < count; bump++) {
      const distance = (place - (live - 1) / 2 - (bump - (count - 1) / 2) * spacing) / scale;
      byBump[bump * length + place] = byPlace[place * count + bump] =
        Math.abs(distance) < 3.6 ? height * Math.exp(-0.5 * distance ** 2) : 0;
    }
  }
  return { count, byPlace, byBump };
}

/** A smooth field over a grid, described by a few weights. Make and use it inside one `withScratch`. */
export class SmoothField {
  readonly size: number;
  private readonly width: number;
  private readonly across: ReturnType<typeof bumps>;
  private readonly down: ReturnType<typeof bumps>;
  private readonly between: Float32Array;

  constructor({ width, height }: Size, liveWidth: number, scale: number) {
    this.width = width;
    this.across = bumps(width, scale, liveWidth);
    this.down = bumps(height, scale);
    this.size = this.across.count * this.down.count;
    this.between = scratchFloats(this.down.count * width);
  }

  expand(weights: Float32Array, field: Float32Array): void {
    multiply(this.between, weights, this.across.byBump, this.width);
    multiply(field, this.down.byPlace, this.between, this.width);
  }

  /** The adjoint of `expand`. */
  gather(field: Float32Array, weights: Float32Array): void {
    multiply(this.between, this.down.byBump, field, this.width);
    multiply(weights, this.between, this.across.byPlace, this.across.count);
  }
}
