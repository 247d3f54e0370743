import { blankMask, type Image, type Mask } from "./image/image.ts";
import { DEFAULT_METHODS, type MethodName, methods } from "./methods/index.ts";
import type { Method, Segmentation, SharedSettings } from "./methods/method.ts";
import { viewFrame } from "./scene/index.ts";
import { searchedArea } from "./scene/searched-area.ts";
import type { Polarity, Scene } from "./scene/view.ts";
import type { CoreSettings } from "./settings.ts";
import { collectTargets, type Targets } from "./targets/index.ts";

/** What was decided from the frame where the settings say `auto`. */
export interface Choice {
  scene: Scene;
  method: MethodName;
  polarity: Polarity;
}

/** A stage's output: plain data. Without `data` the frame has no target, and later stages have nothing to do. */
export interface Staged {
  choice: Choice;
  data?: unknown;
}

export interface Extraction extends Targets {
  choice: Choice;
  diagnostics: Segmentation["diagnostics"];
  labels?: Mask;
}

function chosen({ scene, method }: Choice, settings: CoreSettings): [Method, SharedSettings] {
  const { polarity, seed, targets } = settings;
  return [methods[method] as Method, { ...settings[method], scene, polarity, seed, targets } as SharedSettings];
}

export function splitStage(frame: Image, settings: CoreSettings): Staged {
  const { scene, view } = viewFrame(frame, settings);
  const name = settings.method === "auto" ? DEFAULT_METHODS[scene] : settings.method;
  const choice: Choice = { scene, method: name, polarity: view?.polarity ?? "warm" };
  const [method, own] = chosen(choice, settings);
  return { choice, data: view && method.split(view, own) };
}

function middleStage(stage: "features" | "solve"): (input: Staged, settings: CoreSettings) => Staged {
  return ({ choice, data }, settings) => {
    const [method, own] = chosen(choice, settings);
    return { choice, data: data === undefined ? undefined : method[stage](data, own) };
  };
}

export const featuresStage = middleStage("features");
export const solveStage = middleStage("solve");

export function finishStage(frame: Image, split: Staged, solution: Staged, settings: CoreSettings): Extraction {
  const { choice } = split;
  if (split.data === undefined) return { choice, mask: blankMask(frame), targets: [], groups: [], diagnostics: {} };
  const [method, own] = chosen(choice, settings);
  const { mask, ...rest } = method.finish(split.data, solution.data, own);
  const valid = searchedArea(frame, settings.targets);
  const allowed = valid ? { ...mask, values: mask.values.map((value, i) => value * valid[i]) } : mask;
  return { choice, ...rest, ...collectTargets(frame, allowed, choice, settings.targets) };
}

/** The four stages, in memory. */
export function runStages(frame: Image, settings: CoreSettings): Extraction {
  const split = splitStage(frame, settings);
  return finishStage(frame, split, solveStage(featuresStage(split, settings), settings), settings);
}
