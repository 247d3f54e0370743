import type { Mask } from "../core/image/image.ts";
import { runStages } from "../core/stages.ts";
import { wantedEdges } from "../pipeline/outputs.ts";
import { frameResult, type Result } from "../pipeline/result.ts";
import { frameSettings, type SettingsInput } from "../pipeline/settings.ts";
import { parseSettings } from "../pipeline/settings-file.ts";
import { type FrameInput, readFrame } from "./read.ts";

export type ExtractOptions = Omit<SettingsInput, "overlay"> & {
  /** Which frame of a recording, counting from 1. Default: the first. */
  frame?: number;
};

/** What the JSON of `heatmask extract` holds, with the pixels of the mask (0 or 255) in place of its hash. */
export type Extracted = Omit<Result, "mask"> & { mask: Mask; labels?: Mask; edges?: Mask };

/** Finds the targets in one frame, and writes nothing. */
export async function extract(
  input: FrameInput,
  { frame: number, ...options }: ExtractOptions = {},
): Promise<Extracted> {
  const settings = parseSettings(frameSettings, options);
  const { frame, source } = await readFrame(input, settings.input, number);
  const gallery = settings.gallery
    ? await (await import("../pipeline/gallery/stored.ts")).galleryInMemory(settings)
    : undefined;
  const extraction = runStages(frame, settings);
  const { mask, labels } = extraction;
  const edges = await wantedEdges(frame, settings);
  return {
    ...frameResult(await source(), frame, extraction, settings, gallery),
    mask,
    labels,
    ...(edges && { edges }),
  };
}
