/** A blur's covariance, in cells squared. */
export interface Covariance {
  xx: number;
  yy: number;
  xy: number;
}

/** A one-way filter over a flat grid: how far apart its taps lie, and the taps from the centre outwards. */
export type Pass = [stride: number, taps: number[]];

/** How many deviations a Gaussian's taps reach. */
export const REACH = 3.5;

/** Taps with this variance and no excess kurtosis. A narrow sampled Gaussian has neither, so it is not used there. */
export function tapsOfVariance(variance: number): number[] {
  if (variance < 0.8) {
    const far = variance ** 2 / 8 - variance / 24;
    return [1 - variance + 6 * far, variance / 2 - 4 * far, far];
  }
  const taps = [1];
  for (let k = 1; k <= REACH * Math.sqrt(variance); k++) taps.push(Math.exp((-0.5 * k * k) / variance));
  const sum = 2 * taps.reduce((a, b) => a + b) - 1;
  return taps.map((tap) => tap / sum);
}

/** Blurs along the rows, the columns and one diagonal, which together make any covariance. */
export function diffusionPasses({ xx, yy, xy }: Covariance, width: number): [Pass, Pass, Pass] {
  const slant = Math.abs(xy);
  return [
    [1, tapsOfVariance(xx - slant)],
    [width, tapsOfVariance(yy - slant)],
    [width + (xy < 0 ? -1 : 1), tapsOfVariance(slant)],
  ];
}
