import type { Ring } from "./outline.ts";

/** Where each band ends, in root-mean-square distances of the area from its centroid. */
const BAND_ENDS = [0.375, 0.625, 0.875, 1.125, 1.375, 1.625, 1.875, Infinity];
const HARMONICS = 10;

/** The shape, holes and all, as a fan of signed triangles from its centroid: each one's share of the area, reach and direction. */
function fanOf(rings: Ring[]): { share: number; reach: number; angle: number }[] {
  const sides = rings.flatMap(({ x, y }) =>
    Array.from(x, (_, i) => {
      const next = (i + 1) % x.length;
      return { x: (x[i] + x[next]) / 2, y: (y[i] + y[next]) / 2, dx: x[next] - x[i], dy: y[next] - y[i] };
    }),
  );
  const total = (of: (side: (typeof sides)[number]) => number): number =>
    sides.reduce((sum, side) => sum + of(side) * (side.x * side.dy - side.y * side.dx), 0);
  // A line encloses nothing, and must still give numbers.
  const area = Math.max(
    total(() => 1),
    1e-6,
  );
  const [centreX, centreY] = [total((side) => side.x), total((side) => side.y)].map((sum) => (2 / 3) * (sum / area));
  for (const side of sides) [side.x, side.y] = [side.x - centreX, side.y - centreY];
  const spread = Math.sqrt(Math.max(total((side) => side.x ** 2 + side.y ** 2) / (2 * area), 1e-6));
  return sides.map((side) => ({
    share: (side.x * side.dy - side.y * side.dx) / area,
    reach: Math.hypot(side.x, side.y) / spread,
    angle: Math.atan2(side.y, side.x),
  }));
}

/** Fourier magnitudes of the area in each band around the centroid. A slit changes the outline much, and these little. */
export function areaHarmonics(rings: Ring[]): number[] {
  const real = new Float64Array(BAND_ENDS.length * HARMONICS);
  const imaginary = real.slice();
  for (const { share, reach, angle } of fanOf(rings)) {
    for (let harmonic = 0; harmonic < HARMONICS; harmonic++) {
      const [cos, sin] = [Math.cos(harmonic * angle), Math.sin(harmonic * angle)];
      for (let band = 0, inner = 0; inner < 1; band++) {
        const outer = Math.min((BAND_ENDS[band] / reach) ** 2, 1);
        real[band * HARMONICS + harmonic] += share * (outer - inner) * cos;
        imaginary[band * HARMONICS + harmonic] += share * (outer - inner) * sin;
        inner = outer;
      }
    }
  }
  return Array.from(real, (value, i) => Math.hypot(value, imaginary[i]));
}
