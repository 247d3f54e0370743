import type { Scene } from "../scene/view.ts";
import { contact } from "./contact/index.ts";
import { mrmkl } from "./mrmkl/index.ts";
import { otsu } from "./otsu.ts";
import { regions } from "./regions/index.ts";

/** Every method, by its name in `--method` and in the settings. */
export const methods = {
  contact,
  regions,
  mrmkl,
  otsu,
};

export type MethodName = keyof typeof methods;

export const METHOD_NAMES = Object.keys(methods) as MethodName[];

/** What `auto` chooses for each scene. */
export const DEFAULT_METHODS: Record<Scene, MethodName> = { trace: "contact", object: "regions", spot: "regions" };
