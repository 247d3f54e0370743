import { mean, median, quantile } from "../../core/numeric/statistics.ts";
import type { Pixels } from "../codec.ts";
import { chroma, luma, spreadOffsets } from "./grey.ts";
import { FOREIGN, type Palette, type Rgb } from "./palette.ts";

const STRONG = 90;

/** A few thousand of a picture's colours, by which to judge what kind of picture it is. */
export class Swatch {
  private readonly colours: Rgb[];
  /** One colour for each cell of colour space, weighted so that a wide background does not drown a small target. */
  private readonly cells: { colour: Rgb; weight: number }[];

  constructor(pixels: Pixels) {
    const { data } = pixels;
    this.colours = Array.from(spreadOffsets(pixels), (at) => [data[at], data[at + 1], data[at + 2]]);
    const groups = this.groupedBy(([red, green, blue]) => ((red >> 4) << 8) | ((green >> 4) << 4) | (blue >> 4));
    this.cells = groups.map((group) => ({ colour: group[0], weight: Math.sqrt(group.length) }));
  }

  private groupedBy(keyOf: (colour: Rgb) => number): Rgb[][] {
    const groups = new Map<number, Rgb[]>();
    for (const colour of this.colours) {
      const key = keyOf(colour);
      if (!groups.get(key)?.push(colour)) groups.set(key, [colour]);
    }
    return [...groups.values()];
  }

  private average(valueOf: (colour: Rgb) => number): number {
    const total = this.cells.reduce((sum, { colour, weight }) => sum + weight * valueOf(colour), 0);
    return total / this.cells.reduce((sum, { weight }) => sum + weight, 0);
  }

  /** The mean distance from the palette, with text and marks counted as no more than plainly off it. */
  misfit(palette: Palette): number {
    return this.average((colour) => Math.min(palette.distance(colour), 30));
  }

  /** The share of strong colours that the palette lacks: more than a few marks' worth means another palette. */
  strays(palette: Palette): number {
    return this.average((colour) => Number(chroma(...colour) > STRONG && palette.distance(colour) > FOREIGN));
  }

  /** The chroma that this share of the colours stays under. */
  chroma(share: number): number {
    return quantile(
      this.colours.map((colour) => chroma(...colour)),
      share,
    );
  }

  /** How far from the usual colour for its brightness this share of the colours stays. Small if brightness says all. */
  scatter(share: number): number {
    const distances = this.groupedBy((colour) => luma(...colour) >> 2).flatMap((group) => {
      const differences = [0, 2].map((channel) => group.map((colour) => colour[channel] - luma(...colour)));
      const [red, blue] = differences.map(median);
      return group.map((_, i) => Math.hypot(differences[0][i] - red, differences[1][i] - blue));
    });
    return quantile(distances, share);
  }

  /** The share of the colours on the faces of the colour cube, where palettes run and photos seldom are. */
  purity(): number {
    return mean(
      this.colours.map((colour) =>
        Number(chroma(...colour) > STRONG && (Math.min(...colour) < 20 || Math.max(...colour) > 240)),
      ),
    );
  }
}
