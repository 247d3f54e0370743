import type { Frame } from "../core/frame.ts";
import type { Pixels } from "./codec.ts";
import { brightness, isNearlyGrey } from "./colour/grey.ts";
import { rescale } from "./samples.ts";
import type { InputSettings } from "./settings.ts";

async function readShades(pixels: Pixels, palette: InputSettings["palette"]): Promise<Frame> {
  const { width, height, data } = pixels;
  const isGrey = palette === "white-hot" || palette === "black-hot" || isNearlyGrey(pixels);
  if (!isGrey) {
    const { readColours } = await import("./colour/index.ts");
    const positions = readColours(pixels, palette);
    if (positions) return { width, height, unit: "palette", values: positions };
  }
  const values = brightness(pixels);
  if (data instanceof Uint16Array) return { width, height, unit: "counts", values };
  return { width, height, unit: "grey", values: palette === "black-hot" ? rescale(values, -1, 255) : values };
}

/** What a decoded picture shows: counts, shades of grey or false colour. Transparent pixels are missing. */
export async function pictureFrame(pixels: Pixels, { palette }: InputSettings): Promise<Frame> {
  const frame = await readShades(pixels, palette);
  const { channels, data } = pixels;
  // Some writers leave an unused alpha channel at zero.
  if (channels % 2 === 0 && data.some((sample, i) => sample > 0 && i % channels === channels - 1)) {
    for (let i = 0; i < frame.values.length; i++) if (data[(i + 1) * channels - 1] === 0) frame.values[i] = Number.NaN;
  }
  return frame;
}
