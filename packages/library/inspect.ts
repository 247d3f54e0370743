import { UsageError } from "../core/errors.ts";
import type { Capture, Frame, Unit } from "../core/frame.ts";
import { rounded } from "../core/numeric/statistics.ts";
import { type InputSettings, inputSettings } from "../formats/settings.ts";
import { rangeOf } from "../kernels/levels.ts";
import { parseSettings } from "../pipeline/settings-file.ts";
import { type FrameInput, readFrame } from "./read.ts";

export interface Point {
  x: number;
  y: number;
}

export interface InspectOptions {
  /** Pixels whose values are wanted. */
  at?: Point[];
  /** Which frame of a recording, counting from 1. */
  frame?: number;
  input?: Partial<InputSettings>;
}

/** The statistics are of one frame's pixels that have a value. Null stands for no value. */
export interface Inspection extends Capture {
  format: string;
  width: number;
  height: number;
  frames: number;
  unit: Unit;
  min: number | null;
  max: number | null;
  mean: number | null;
  /** How many pixels have no value. */
  missing: number;
  probes: (Point & { value: number | null })[];
}

function shown(value: number, digits?: number): number | null {
  return Number.isFinite(value) ? rounded(value, digits) : null;
}

function probe({ width, height, values }: Frame, { x, y }: Point): Inspection["probes"][number] {
  if (!(Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height)) {
    throw new UsageError(`${x},${y} is no pixel of the ${width}×${height} frame`);
  }
  return { x, y, value: shown(values[y * width + x]) };
}

function sumKnown(values: Float32Array): { count: number; sum: number } {
  let count = 0;
  let sum = 0;
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(values[at])) continue;
    count++;
    sum += values[at];
  }
  return { count, sum };
}

/** What a file holds, as `extract` would read it. */
export async function inspect(input: FrameInput, options: InspectOptions = {}): Promise<Inspection> {
  const { file, frame } = await readFrame(
    input,
    parseSettings(inputSettings, options.input ?? {}, ["input"]),
    options.frame,
  );
  const { width, height, unit, values, capture } = frame;
  const { min, max } = rangeOf(values);
  const { count, sum } = sumKnown(values);
  return {
    format: file.format,
    width,
    height,
    frames: file.frameCount,
    unit,
    min: shown(min),
    max: shown(max),
    mean: shown(sum / count, 9),
    missing: values.length - count,
    probes: (options.at ?? []).map((point) => probe(frame, point)),
    ...capture,
  };
}
