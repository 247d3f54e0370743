import { blankImage, type Image } from "../../core/image/image.ts";
import type { Pixels } from "../codec.ts";

export type Rgb = [number, number, number];

const ENTRIES = 256;
const SLOT_BITS = 13;

/** Distances from a palette: more than JPEG's noise, and more than its bleeding at a sharp edge. */
export const [DOUBTFUL, FOREIGN] = [22, 45];

/** JPEG keeps brightness far better than colour, so colour differences count for less. */
const CHROMA_WEIGHT = 0.4;

const lumaOf = (red: number, green: number, blue: number): number => 0.299 * red + 0.587 * green + 0.114 * blue;

/** A path through colour space, from 0 at its cold end to 255 at its hot end. */
export class Palette {
  /** Brightness and two weighted colour differences for each entry. */
  private readonly entries = new Float32Array(3 * ENTRIES);
  /** The nearest entry to each cell of a 32×32×32 cube of colours, plus one; filled as cells are met. */
  private readonly nearCell = new Uint16Array(1 << 15);
  /** How far the colour last given to `locate` was from the palette. */
  private miss = 0;

  constructor(colours: Rgb[], positions = colours.map((_, index) => index)) {
    const last = positions[positions.length - 1];
    for (let entry = 0, knot = 1; entry < ENTRIES; entry++) {
      const position = (entry * last) / (ENTRIES - 1);
      while (positions[knot] < position) knot++;
      const share = (position - positions[knot - 1]) / (positions[knot] - positions[knot - 1]);
      const [red, green, blue] = colours[knot - 1].map((from, c) => from + share * (colours[knot][c] - from));
      const y = lumaOf(red, green, blue);
      this.entries.set([y, CHROMA_WEIGHT * (blue - y), CHROMA_WEIGHT * (red - y)], 3 * entry);
    }
  }

  private gap(entry: number, y: number, u: number, v: number): number {
    const { entries } = this;
    const dy = entries[3 * entry] - y;
    const du = entries[3 * entry + 1] - u;
    const dv = entries[3 * entry + 2] - v;
    return dy * dy + du * du + dv * dv;
  }

  /** From the cell's centre, so that the answer never depends on which colour came first. */
  private searchCell(red: number, green: number, blue: number): number {
    const [r, g, b] = [red, green, blue].map((channel) => (channel & ~7) + 3.5);
    const y = lumaOf(r, g, b);
    let [best, least] = [0, Infinity];
    for (let entry = 0; entry < ENTRIES; entry += 3) {
      const gap = this.gap(entry, y, CHROMA_WEIGHT * (b - y), CHROMA_WEIGHT * (r - y));
      if (gap < least) [best, least] = [entry, gap];
    }
    return best;
  }

  /** The position of the nearest entry: roughly by the colour's cell, and then by walking along the palette. */
  locate(red: number, green: number, blue: number): number {
    const cell = ((red >> 3) << 10) | ((green >> 3) << 5) | (blue >> 3);
    this.nearCell[cell] ||= this.searchCell(red, green, blue) + 1;
    const y = lumaOf(red, green, blue);
    const u = CHROMA_WEIGHT * (blue - y);
    const v = CHROMA_WEIGHT * (red - y);
    let entry = this.nearCell[cell] - 1;
    let least = this.gap(entry, y, u, v);
    for (let step = -1; step <= 1; step += 2) {
      for (let next = entry + step; next >= 0 && next < ENTRIES; next += step) {
        const gap = this.gap(next, y, u, v);
        if (gap > least) break;
        entry = next;
        least = gap;
      }
    }
    this.miss = Math.sqrt(least);
    return entry;
  }

  distance(colour: Rgb): number {
    this.locate(...colour);
    return this.miss;
  }

  /** Each pixel's position, and how far its colour is from the palette. */
  invert(pixels: Pixels): { positions: Image; misses: Uint8Array } {
    const { channels, data } = pixels;
    const positions = blankImage(pixels);
    const misses = new Uint8Array(positions.values.length);
    // Pictures repeat their colours, so each slot remembers the last pixel whose colour fell in it.
    const colourIn = new Int32Array(1 << SLOT_BITS).fill(-1);
    const pixelIn = new Int32Array(1 << SLOT_BITS);
    for (let i = 0, at = 0; i < misses.length; i++, at += channels) {
      const colour = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      const slot = Math.imul(colour, 0x9e3779b1) >>> (32 - SLOT_BITS);
      const isKnown = colourIn[slot] === colour;
      positions.values[i] = isKnown
        ? positions.values[pixelIn[slot]]
        : this.locate(data[at], data[at + 1], data[at + 2]);
      misses[i] = isKnown ? misses[pixelIn[slot]] : Math.min(this.miss, 255);
      colourIn[slot] = colour;
      pixelIn[slot] = i;
    }
    return { positions, misses };
  }
}
