// What the report writes into the page, and the page's script reads.
import type { Capture, Unit } from "../../core/frame.ts";

export interface PageTarget {
  /** Its place in the frame's JSON, from 1. */
  number: number;
  polarity: "warm" | "cold";
  label?: string;
  patches: number;
  area: number;
  realArea?: number;
  perimeter: number;
  min: number;
  max: number;
  mean: number;
  delta: number;
}

/** What is sorted and filtered. A failed or skipped file has a cause and no grid. */
export interface PageFrame {
  file: string;
  frame?: number;
  status: "ok" | "empty" | "failed" | "skipped";
  cause?: string;
  code?: string;
  grid?: { width: number; height: number; unit: Unit };
  time?: string;
  blur?: number;
  misfit?: number;
  /** May be more than are listed. */
  targetCount: number;
  targets: PageTarget[];
}

export interface Thumbnail {
  from: "source" | "overlay" | "mask";
  url: string;
  /** The values at the ends of the palette. */
  range?: [low: number, high: number];
}

/** What is needed only once a frame is shown. */
export interface PagePicture extends Pick<Capture, "camera" | "gps"> {
  thumbnail?: Thumbnail;
  /** One for each listed target. `extreme` is the hottest pixel of a warm target and the coldest of a cold one. */
  marks: { path: string; top: readonly number[]; extreme: readonly number[] }[];
  stem: string;
  sha256?: string;
  scene: string;
  method: string;
  version: string;
}
