import manifest from "../package.json" with { type: "json" };
import type { CloudSettings } from "../packages/pipeline/cloud/settings.ts";
import { STARTING_SECONDS } from "../packages/pipeline/cloud/terms.ts";

export const STAGES = ["split", "features", "solve", "finish"] as const;

/** The functions that the machines call. */
export const TASKS = [...STAGES, "plan", "tally"] as const;

export type Stage = (typeof STAGES)[number];
export type TaskName = (typeof TASKS)[number];
export type FunctionName = TaskName | "start";

/** At this size Lambda gives a function one whole core, and below it a share of one. */
export const ONE_CORE_MB = 1769;

export const TASK_SECONDS = 900;
export const EXPRESS_SECONDS = 90;
export const START_SECONDS = STARTING_SECONDS + EXPRESS_SECONDS + 15;

/** The stages compute on one thread, and the other functions mostly wait. */
export function memoryOf(name: FunctionName, { memory }: CloudSettings): number {
  return name === "start" ? 512 : name === "plan" || name === "tally" ? 1024 : memory;
}

/** What goes into a function's package, in SST's terms. */
export interface Packing {
  handler: string;
  copyFiles: { from: string; to: string }[];
  nodejs: { install: Record<string, string> };
}

/** It finds its WebAssembly beside itself, so it cannot be bundled. SST installs sharp unasked. */
const JPEG_LS = "@cornerstonejs/codec-charls";

export function packingOf(name: FunctionName): Packing {
  return {
    handler: `functions/${name}.handler`,
    copyFiles: [{ from: "packages/kernels/kernels.wasm", to: "kernels.wasm" }],
    nodejs: { install: { [JPEG_LS]: manifest.dependencies[JPEG_LS] } },
  };
}
