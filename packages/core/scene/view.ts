import type { Image } from "../image/image.ts";

export const SCENES = ["trace", "object", "spot"] as const;
export type Scene = (typeof SCENES)[number];
export type Polarity = "warm" | "cold";

/** A frame as every method sees it: in 0..1, target side up, with missing pixels filled in. */
export interface View {
  scene: Scene;
  image: Image;
  /** 1 where the pixel is real and may be target. Absent when all are. */
  valid?: Uint8Array;
  /** Which side of the frame's values is up. */
  polarity: Polarity;
  /** How much of the frame's unit the range 0..1 stands for. */
  span: number;
  /** The value of the untouched surface for a trace; 0 otherwise. */
  floor: number;
  /**
   * For a trace: how much the untouched surface varies about that value, over larger areas and from pixel to pixel.
   * A local surface follows the frame instead of a formula.
   */
  surface?: { unevenness: number; noise: number; isLocal?: boolean };
}

/** No view means no target. */
export interface Viewing {
  scene: Scene;
  view?: View;
}
