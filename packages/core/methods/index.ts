import type { Scene } from "../scene/view.ts";
import { otsu } from "./otsu.ts";

/** Every method, by its name in `--method` and in the settings. */
export const methods = {
  otsu,
};

export type MethodName = keyof typeof methods;

export const METHOD_NAMES = Object.keys(methods) as MethodName[];

/** What `auto` chooses for each scene. */
export const DEFAULT_METHODS: Record<Scene, MethodName> = { trace: "otsu", object: "otsu", spot: "otsu" };
