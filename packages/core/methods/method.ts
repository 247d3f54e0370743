import type * as z from "zod";
import type { Mask } from "../image/image.ts";
import type { Polarity, Scene, View } from "../scene/view.ts";
import type { TargetSettings } from "../targets/settings.ts";

/** In a method's mask, marks a target on the view's low side, such as a cold trace beside a warm one. */
export const OPPOSITE = 2;

export interface Segmentation {
  /** 0 for background, 1 for target, or OPPOSITE. */
  mask: Mask;
  /** Goes into the result's JSON. */
  diagnostics: Record<string, unknown>;
  /** Each pixel's class, from methods that cluster. */
  labels?: Mask;
}

/** What every stage is told beside the method's own settings. */
export interface SharedSettings {
  scene: Scene;
  /** As the user gave it: "auto" allows both sides. */
  polarity: Polarity | "auto";
  seed: number;
  targets: TargetSettings;
}

/**
 * Four pure stages. In the cloud each is a function of its own, so what they return must be plain data
 * (typed arrays, numbers, strings, arrays and objects), and none may change what it is given.
 */
export interface Method<Settings = object, Split = unknown, Features = unknown, Solution = unknown> {
  summary: string;
  settings: z.ZodObject & z.ZodType<Settings>;
  /** Roughly what the four stages take, for sizing batches. */
  msPerMegapixel: number;
  /** Undefined means that there is no target; the other stages are then not run. */
  split(view: View, settings: Settings & SharedSettings): Split | undefined;
  features(split: Split, settings: Settings & SharedSettings): Features;
  solve(features: Features, settings: Settings & SharedSettings): Solution;
  finish(split: Split, solution: Solution, settings: Settings & SharedSettings): Segmentation;
}

export function defineMethod<Settings, Split, Features, Solution>(
  method: Method<Settings, Split, Features, Solution>,
): Method<Settings, Split, Features, Solution> {
  return method;
}
