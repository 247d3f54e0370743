import * as z from "zod";
import { DEFAULT_METHODS, METHOD_NAMES, type MethodName, methods } from "./methods/index.ts";
import { SCENES } from "./scene/view.ts";
import { targetSettings } from "./targets/settings.ts";

const methodSettings = Object.fromEntries(METHOD_NAMES.map((name) => [name, methods[name].settings.prefault({})])) as {
  [Name in MethodName]: z.ZodPrefault<(typeof methods)[Name]["settings"]>;
};

export const coreSettings = z.strictObject({
  scene: z
    .enum(["auto", ...SCENES])
    .default("auto")
    .describe("What the frames show"),
  method: z
    .enum(["auto", ...METHOD_NAMES])
    .default("auto")
    .describe("auto takes the best for the scene"),
  polarity: z
    .enum(["auto", "warm", "cold"])
    .default("auto")
    .describe("Whether targets are above or below their surroundings"),
  seed: z.int32().default(0).describe("Seeds every random choice"),
  targets: targetSettings.prefault({}),
  ...methodSettings,
});

export type CoreSettings = z.output<typeof coreSettings>;

/** The methods that could run under these settings. */
export function possibleMethods({ scene, method }: CoreSettings): MethodName[] {
  if (method !== "auto") return [method];
  return [...new Set((scene === "auto" ? SCENES : [scene]).map((each) => DEFAULT_METHODS[each]))];
}
