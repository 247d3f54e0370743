import { InputError, NotThermal } from "../../core/errors.ts";
import type { Pixels } from "../codec.ts";
import { rescale } from "../samples.ts";
import { PALETTE_NAMES, type PaletteName } from "../settings.ts";
import { brightness } from "./grey.ts";
import { readIsotherm } from "./isotherm.ts";
import { eraseOverlay } from "./overlay.ts";
import { Palette } from "./palette.ts";
import { palettesOf } from "./palettes.ts";
import { findScaleBar, type ScaleBar } from "./scale-bar.ts";
import { Swatch } from "./swatch.ts";

/** Misfits measured 1 to 9 for a camera's own palette, up to 12 under much text, and 20 or more for most photos. */
const [GOOD_FIT, FIT_BESIDE_BAR, NO_FIT] = [10, 15, 22];

interface Fit {
  palette: Palette;
  misfit: number;
}

function bestFit(swatch: Swatch, palettes: Palette[]): Fit {
  return palettes
    .map((palette) => ({ palette, misfit: swatch.misfit(palette) }))
    .reduce((a, b) => (b.misfit < a.misfit ? b : a));
}

function invert(pixels: Pixels, palette: Palette, bar?: ScaleBar): Float32Array {
  const { positions, misses } = palette.invert(pixels);
  eraseOverlay(pixels, positions, misses, bar?.box);
  // A camera can show any palette backwards, and then only its bar tells.
  const along = (share: number): number =>
    bar ? palette.locate(...bar.colours[Math.floor(share * bar.colours.length)]) : share;
  return along(0.25) > along(0.75) ? rescale(positions.values, -1, 255) : positions.values;
}

function inEightBits(pixels: Pixels): Pixels {
  const { data } = pixels;
  return data instanceof Uint16Array ? { ...pixels, data: new Uint8Array(data.map((sample) => sample >> 8)) } : pixels;
}

/** A known palette is exact and a bar is blurred by JPEG, so the bar is used only where it fits clearly better. */
function recognisePalette(swatch: Swatch, bar?: ScaleBar): Palette | undefined {
  const known = bestFit(swatch, PALETTE_NAMES.flatMap(palettesOf));
  if (!bar) return known.misfit < GOOD_FIT && swatch.strays(known.palette) < 0.02 ? known.palette : undefined;
  const own = bestFit(swatch, [new Palette(bar.colours)]);
  const best = own.misfit < known.misfit - 1.5 ? own : known;
  return best.misfit < FIT_BESIDE_BAR ? best.palette : undefined;
}

function chosenPalette(swatch: Swatch, choice: PaletteName | string[]): Palette {
  const { palette, misfit } = bestFit(swatch, palettesOf(choice));
  if (misfit < NO_FIT) return palette;
  throw new InputError("palette", "its colours are not those of input.palette");
}

/** Grey under a tint, or under coloured marks. */
function isGreyBeneath(swatch: Swatch): boolean {
  const [usual, high] = [swatch.chroma(0.5), swatch.chroma(0.9)];
  return usual <= 2 || high <= 16 || (usual <= 8 && high <= 24) || (high <= 70 && swatch.scatter(0.95) <= 9);
}

/** In a palette that runs from dark to light, each brightness has one colour, and brightness gives the order. */
function followsBrightness(swatch: Swatch): boolean {
  return swatch.scatter(0.99) <= 8 + 0.15 * swatch.chroma(0.9);
}

/** A colour picture's palette positions, from 0 (cold) to 255 (hot). Undefined if it is best read as grey. */
export function readColours(picture: Pixels, choice: "auto" | PaletteName | string[]): Float32Array | undefined {
  const pixels = inEightBits(picture);
  const swatch = new Swatch(pixels);
  if (choice !== "auto") return invert(pixels, chosenPalette(swatch, choice), findScaleBar(pixels));
  if (swatch.chroma(1) > 50) {
    const bar = findScaleBar(pixels);
    const palette = recognisePalette(swatch, bar);
    const positions = palette ? invert(pixels, palette, bar) : readIsotherm(pixels);
    if (positions) return positions;
  }
  if (isGreyBeneath(swatch)) return undefined;
  if (followsBrightness(swatch)) return brightness(pixels);
  if (swatch.purity() > 0.8) {
    const remedy = "set input.palette to its colours from cold to hot, or export the camera's measurements";
    throw new InputError("palette", `it is in false colour, with an unknown palette and no scale bar; ${remedy}`);
  }
  throw new NotThermal("photo", "it is a colour photo: its colours follow no palette (if they do, set input.palette)");
}
