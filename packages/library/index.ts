/// <reference types="node" preserve="true" />
export { InputError, NotThermal, UsageError } from "../core/errors.ts";
export type { Unit } from "../core/frame.ts";
export type { Mask } from "../core/image/image.ts";
export type { Candidate, Naming } from "../core/shapes/classify.ts";
export type { Folds, Validation } from "../core/shapes/cross-validate.ts";
export type { Target } from "../core/targets/measure.ts";
export type { Outcome } from "../pipeline/process-input.ts";
export type { Result, Status } from "../pipeline/result.ts";
export type { SettingsInput as Settings } from "../pipeline/settings.ts";
export type { SettingsFile } from "../pipeline/settings-file.ts";
export { StorageError } from "../pipeline/storage/storage.ts";
export type { Classified, ClassifyOptions } from "./classify.ts";
export { type EdgesAllOptions, type EdgesOptions, type EdgesSummary, edges, edgesAll } from "./edges.ts";
export type { EvaluateOptions, Evaluation, Score } from "./evaluate.ts";
export { type Extracted, type ExtractOptions, extract } from "./extract.ts";
export { type ExtractAllOptions, extractAll, type Summary } from "./extract-all.ts";
export { type Inspection, type InspectOptions, inspect } from "./inspect.ts";
export type { FrameInput, Grid } from "./read.ts";

export type { ReportOptions, ReportSummary } from "./report.ts";
export type { SimulateOptions } from "./simulate.ts";
export { type WatchOptions, watch } from "./watch.ts";

// Loaded on first use, so that a program that only extracts starts no slower for them.
export const evaluate: typeof import("./evaluate.ts").evaluate = async (...given) =>
  (await import("./evaluate.ts")).evaluate(...given);
export const report: typeof import("./report.ts").report = async (...given) =>
  (await import("./report.ts")).report(...given);
export const simulateSet: typeof import("./simulate.ts").simulateSet = async (...given) =>
  (await import("./simulate.ts")).simulateSet(...given);
type Classifier = typeof import("./classify.ts");
export const classify: Classifier["classify"] = async (...given) => (await import("./classify.ts")).classify(...given);
export const validateGallery: Classifier["validateGallery"] = async (...given) =>
  (await import("./classify.ts")).validateGallery(...given);
