import type { Frame } from "../core/frame.ts";
import type { Mask } from "../core/image/image.ts";
import type { Extraction } from "../core/stages.ts";
import { encodeGreyPng } from "../formats/grey-png.ts";
import { sha256 } from "./hash.ts";
import type { Job } from "./job.ts";
import { OUTPUT_KINDS, type OutputKind } from "./names.ts";
import { frameResult, type Result, type SourceRecord } from "./result.ts";
import type { Settings } from "./settings.ts";

/** Everything that is written for one frame. */
export interface Outputs {
  result: Result;
  files?: Partial<Record<OutputKind, Uint8Array>>;
}

/** The edge map, if the settings ask for one. Only then is the detector loaded. */
export async function wantedEdges(frame: Frame, { edges }: Settings): Promise<Mask | undefined> {
  return edges.write ? (await import("../core/edges/index.ts")).findEdges(frame, edges) : undefined;
}

export async function frameOutputs(
  job: Job,
  source: SourceRecord,
  frame: Frame,
  extraction: Extraction,
): Promise<Outputs> {
  const { settings } = job.settingsFor(source.name);
  const mask = await encodeGreyPng(extraction.mask);
  const files: Outputs["files"] = { mask };
  if (extraction.labels) files.labels = await encodeGreyPng(extraction.labels);
  if (settings.overlay) files.overlay = await job.drawOverlay(frame, extraction);
  const edges = await wantedEdges(frame, settings);
  if (edges) files.edges = await encodeGreyPng(edges);
  const result = frameResult(source, frame, extraction, settings, job.galleryFor(source.name));
  return {
    result: { ...result, mask: { sha256: sha256(mask) }, files: OUTPUT_KINDS.filter((kind) => kind in files) },
    files,
  };
}
