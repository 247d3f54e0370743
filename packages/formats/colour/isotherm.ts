import { clamp, mean, median, quantile } from "../../core/numeric/statistics.ts";
import type { Pixels } from "../codec.ts";
import { brightness, chroma, spreadOffsets } from "./grey.ts";

const [GREY, PAINTED, VIVID] = [10, 40, 100];

/** The palette position at which grey gives way to colour. */
const JOIN = 192;

/** Whether most of the picture is grey and the rest is red to yellow. */
function isGreyAndFire(pixels: Pixels): boolean {
  const colours = Array.from(spreadOffsets(pixels), (at) => pixels.data.subarray(at, at + 3));
  const grey = colours.filter(([r, g, b]) => chroma(r, g, b) <= GREY);
  const vivid = colours.filter(([r, g, b]) => chroma(r, g, b) > VIVID);
  const fiery = vivid.filter(([r, g, b]) => r + PAINTED > g && g + PAINTED > b);
  return 2 * grey.length > colours.length && fiery.length > 0.95 * vivid.length;
}

/** What lies around the painted regions, and the green channel at their rims and inside them. */
function survey(
  { width, height, channels, data }: Pixels,
  chromas: Uint8Array,
  greys: Float32Array,
): Record<"near" | "far" | "rim" | "core", number[]> {
  const found = { near: [] as number[], far: [] as number[], rim: [] as number[], core: [] as number[] };
  const reach = Math.ceil(Math.max(width, height) / 250) + 1;
  const stride = Math.ceil(Math.sqrt(chromas.length) / 300);
  for (let y = 0; y < height; y += stride) {
    for (let i = y * width; i < (y + 1) * width; i += stride) {
      if (chromas[i] <= VIVID) continue;
      const outwards = [-1, 1, -width, width].filter((step) => chromas[i + step * reach] <= PAINTED);
      found[outwards.length > 0 ? "rim" : "core"].push(data[i * channels + 1]);
      for (const step of outwards.filter((each) => chromas[i + 5 * each * reach] <= GREY)) {
        found.near.push(greys[i + step * reach]);
        found.far.push(greys[i + 5 * step * reach]);
      }
    }
  }
  return found;
}

/**
 * Palette positions for a grey picture whose warmest range is painted red to yellow; undefined for any other.
 * The grey that meets the paint is the warmest, which settles whether dark or light is warm. Coloured text is told
 * apart by being thin, and by the grey not changing on the way to it.
 */
export function readIsotherm(pixels: Pixels): Float32Array | undefined {
  if (!isGreyAndFire(pixels)) return undefined;
  const { channels, data } = pixels;
  const values = brightness(pixels);
  const chromas = new Uint8Array(values.length).map((_, i) =>
    chroma(data[i * channels], data[i * channels + 1], data[i * channels + 2]),
  );
  const { near, far, rim, core } = survey(pixels, chromas, values);
  const approach = median(near) - median(far);
  if (core.length < rim.length / 3 || !(Math.abs(approach) >= 5)) return undefined;

  const [coldGrey, warmGrey] = approach < 0 ? [255, quantile(near, 0.1)] : [0, quantile(near, 0.9)];
  const [firstGreen, lastGreen] = mean(core) >= mean(rim) ? [quantile(rim, 0.1), 256] : [quantile(rim, 0.9), -1];
  return values.map((grey, i) =>
    chromas[i] <= PAINTED
      ? JOIN * clamp((grey - coldGrey) / (warmGrey - coldGrey), 0, 1)
      : JOIN + (255 - JOIN) * clamp((data[i * channels + 1] - firstGreen) / (lastGreen - firstGreen), 0, 1),
  );
}
