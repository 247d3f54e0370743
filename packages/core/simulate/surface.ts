import { blur } from "../image/blur.ts";
import { blankImage, type Image, type Size } from "../image/image.ts";
import type { Random } from "../numeric/random.ts";
import { deviation } from "../numeric/statistics.ts";

/** Smooth noise of deviation 1, with features of about these sizes in pixels. */
export function smoothNoise(size: Size, scaleX: number, scaleY: number, random: Random): Float32Array {
  const white = blankImage(size);
  for (let i = 0; i < white.values.length; i++) white.values[i] = random.uniform(-1, 1);
  const { values } = blur(white, scaleX, scaleY);
  const spread = deviation(values, 0);
  return values.map((value) => value / spread);
}

/** An untouched surface in kelvin: a tilt, a bowl, blotches, and on request wood grain or the edge of the table. */
export function bareSurface(size: Size, { grain, table }: { grain: boolean; table: boolean }, random: Random): Image {
  const { width, height } = size;
  const room = random.uniform(291, 297);
  const [tiltX, tiltY, bowl] = [0.2, 0.2, 0.12].map((most) => random.uniform(-most, most));
  const blotches = smoothNoise(size, height / 14, height / 14, random);
  const streaks = grain ? smoothNoise(size, height / 10, height / 300, random) : undefined;
  const edgeAngle = random.uniform(0, 2 * Math.PI);
  const [normalX, normalY] = [Math.cos(edgeAngle), Math.sin(edgeAngle)];
  const edgeDistance = random.uniform(0.62, 0.72) * ((Math.abs(normalX) * width) / height + Math.abs(normalY));
  const beyondEdge = table ? random.uniform(0.4, 1.5) * (random.index(2) ? 1 : -1) : 0;

  const surface = blankImage(size);
  for (let at = 0; at < surface.values.length; at++) {
    const x = (2 * (at % width) - width) / height;
    const y = (2 * Math.floor(at / width) - height) / height;
    const pastEdge = ((x * normalX + y * normalY - edgeDistance) * height) / 2;
    const texture = 0.02 * blotches[at] + 0.08 * (streaks?.[at] ?? 0);
    surface.values[at] =
      room + tiltX * x + tiltY * y + bowl * (x * x + y * y) + texture + beyondEdge / (1 + Math.exp(-2 * pastEdge));
  }
  return surface;
}

/** What a microbolometer makes of it, in hundredths of a kelvin: lens blur, noise, column offsets, stuck pixels. */
export function photograph(kelvin: Image, random: Random): Image {
  const { width, height, values } = blur(kelvin, 0.6);
  const noise = random.uniform(3, 6);
  const columns = Array.from({ length: width }, () => 0.3 * noise * random.normal());
  const counts = values.map((value, at) => Math.round(100 * value + columns[at % width] + noise * random.normal()));
  const stuck = random.index(4) === 0 ? 1 + random.index(4) : 0;
  for (let n = 0; n < stuck; n++) counts[random.index(counts.length)] += random.index(2) ? 2000 : -2000;
  return { width, height, values: counts };
}
