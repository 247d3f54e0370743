import quickselect from "quickselect";

/** The least and greatest value, leaving out NaN. With no values, min is above max. */
export function extent(values: ArrayLike<number>): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  return { min, max };
}

export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

export function deviation(values: ArrayLike<number>, centre = mean(values)): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += (values[i] - centre) ** 2;
  return Math.sqrt(sum / values.length);
}

/** The value below which this share of the values lies, interpolated as NumPy does. NaN for no values. */
export function quantile(values: ArrayLike<number>, share: number): number {
  if (values.length === 0) return Number.NaN;
  const copy = new Float32Array(values);
  const rank = share * (copy.length - 1);
  const lower = Math.floor(rank);
  quickselect(copy as unknown as number[], lower);
  if (rank === lower) return copy[lower];
  return copy[lower] + (rank - lower) * (extent(copy.subarray(lower + 1)).min - copy[lower]);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** A deviation that outliers do not move: the scaled median distance from the median. */
export function robustDeviation(values: Float32Array): number {
  const centre = median(values);
  const distances = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) distances[i] = Math.abs(values[i] - centre);
  return 1.4826 * median(distances);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Drops digits that single precision does not have, so that results read well. */
export function rounded(value: number, digits = 7): number {
  return Number(value.toPrecision(digits));
}
