import { blur } from "../../image/blur.ts";
import type { Image } from "../../image/image.ts";
import { histogram, otsuThreshold } from "../../image/threshold.ts";
import { scaleToUnit } from "../../scene/scale.ts";
import type { View } from "../../scene/view.ts";
import type { MrmklSettings } from "./settings.ts";

/** Below `low` is sure background, above `high` sure target, and between them the uncertain band. */
export interface Regions {
  image: Image;
  valid?: Uint8Array;
  otsu: number;
  centre: number;
  low: number;
  high: number;
}

/** The level under which this share of the pixels from `floor` upwards lies. */
function levelAbove(counts: Uint32Array, floor: number, share: number): number {
  let bin = Math.floor(floor * counts.length);
  let left = share * counts.subarray(bin).reduce((sum, count) => sum + count, 0);
  while (left > counts[bin]) left -= counts[bin++];
  return (bin + (left / counts[bin] || 0)) / counts.length;
}

export function splitAroundThreshold(view: View, settings: MrmklSettings): Regions {
  const printed = settings.procedure === "printed";
  const { smoothing = printed ? 0 : 1, centre: rule = printed || view.scene !== "trace" ? "otsu" : "half-height" } =
    settings;
  const { image } = scaleToUnit(blur(view.image, smoothing), "warm");
  const counts = histogram(image.values, view.valid);
  const otsu = otsuThreshold(counts);
  // Diffusion leaves a straight edge at half the height of the plateau behind it.
  const centre = rule === "otsu" ? otsu : (levelAbove(counts, 0, 0.5) + levelAbove(counts, otsu, 0.9)) / 2;
  return {
    image,
    valid: view.valid,
    otsu,
    centre,
    low: centre - settings.bandBelow,
    high: centre + settings.bandAbove,
  };
}
