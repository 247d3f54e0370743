import { InputError, messageOf } from "../core/errors.ts";
import type { Capture, Frame, Unit } from "../core/frame.ts";
import type { Naming } from "../core/shapes/classify.ts";
import type { Extraction } from "../core/stages.ts";
import type { Target } from "../core/targets/measure.ts";
import type { Gallery } from "./gallery/stored.ts";
import type { OutputKind } from "./names.ts";
import { bearingSettings, type Settings } from "./settings.ts";

export const STATUSES = ["ok", "empty", "failed", "skipped"] as const;
export type Status = (typeof STATUSES)[number];

export interface SourceRecord extends Capture {
  name: string;
  /** Where the name starts: an S3 prefix, or a folder relative to the results' folder. */
  place?: string;
  /** Absent when the file could not be read. */
  sha256?: string;
  stamp?: string;
  version?: string;
  format?: string;
  /** Which frame of a recording, counting from 1. */
  frame?: number;
}

/** The JSON written for a frame, or for a whole recording. */
export interface Result {
  schema: 1;
  status: Status;
  error?: { code: string; message: string; passing?: true };
  source: SourceRecord;
  frame?: { width: number; height: number; unit: Unit };
  /** With `scene` and `method` as they were chosen for this frame. */
  settings: Record<string, unknown>;
  /** Of the settings as they were given; a rerun compares it. */
  fingerprint?: string;
  diagnostics?: Record<string, unknown>;
  /** With a gallery in the settings, each carries its label. */
  targets: (Target & Partial<Naming>)[];
  /** Of the described shapes that the labels came from. */
  gallery?: { digest: string };
  mask?: { sha256: string };
  /** The pictures written beside this JSON. */
  files?: OutputKind[];
  /** For a recording: how many frames it has, and how they ended. */
  recording?: { frames: number } & Record<Status, number>;
}

export function frameResult(
  source: SourceRecord,
  frame: Frame,
  extraction: Extraction,
  settings: Settings,
  gallery?: Gallery,
): Result {
  const { choice, diagnostics, targets, groups } = extraction;
  const { scene, method } = choice;
  return {
    schema: 1,
    status: targets.length > 0 ? "ok" : "empty",
    source: { ...source, ...frame.capture },
    frame: { width: frame.width, height: frame.height, unit: frame.unit },
    settings: { ...bearingSettings(settings, [method]), scene, method },
    diagnostics,
    targets,
    ...(gallery && {
      targets: targets.map((target, i) => ({ ...target, ...gallery.name(groups[i], frame.width, settings.shapes) })),
      gallery: { digest: gallery.digest },
    }),
  };
}

/** Anything but an InputError is a fault of ours or of the machine, and worth another try. */
export function failureResult(source: SourceRecord, cause: unknown, settings: Settings): Result {
  const { status, code, passing } =
    cause instanceof InputError ? cause : ({ status: "failed", code: "internal", passing: true } as const);
  const error = { code, message: `${source.name}: ${messageOf(cause)}`, ...(passing && { passing }) };
  return { schema: 1, status, error, source, settings: bearingSettings(settings, []), targets: [] };
}

/** Sums up a recording from how its frames ended. One failed frame fails it. */
export function recordingResult(source: SourceRecord, counts: Record<Status, number>, settings: Settings): Result {
  const frames = STATUSES.reduce((sum, status) => sum + counts[status], 0);
  const status = (["failed", "ok", "empty"] as const).find((each) => counts[each] > 0) ?? "skipped";
  const message = `${source.name}: ${counts[status]} of its ${frames} frames ${status === "failed" ? "failed" : "were skipped"}`;
  return {
    schema: 1,
    status,
    ...((status === "failed" || status === "skipped") && { error: { code: "frames", message } }),
    source,
    settings: bearingSettings(settings, []),
    targets: [],
    recording: { frames, ...counts },
  };
}

export function noCounts(): Record<Status, number> {
  return { ok: 0, empty: 0, failed: 0, skipped: 0 };
}

/** Undefined for anything that is not one of our results. */
export function parseResult(bytes: Buffer): Result | undefined {
  try {
    const result: Result = JSON.parse(bytes.toString());
    return result.schema === 1 && STATUSES.includes(result.status) && result.source.name ? result : undefined;
  } catch {
    return undefined;
  }
}
