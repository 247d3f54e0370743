import { InputError, UsageError } from "../core/errors.ts";
import { checkFrameSize, type Frame, type Unit } from "../core/frame.ts";
import { bytesSource, type FrameFile } from "../formats/format.ts";
import { openFile } from "../formats/index.ts";
import type { InputSettings } from "../formats/settings.ts";
import { sha256 } from "../pipeline/hash.ts";
import { openInput } from "../pipeline/inputs.ts";
import type { SourceRecord } from "../pipeline/result.ts";
import { openSource } from "../pipeline/source.ts";

/** Values already in memory, row by row. */
export interface Grid {
  width: number;
  height: number;
  values: ArrayLike<number>;
  unit?: Unit;
}

/** A path or s3:// address, a file's bytes, or values. */
export type FrameInput = string | Uint8Array | Grid;

/** Puts the file's name before the cause of a bad input. */
export async function naming<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) error.message = `${name}: ${error.message}`;
    throw error;
  }
}

function gridFile({ width, height, values, unit = "unstated" }: Grid): FrameFile {
  checkFrameSize(width, height);
  if (values.length !== width * height) {
    throw new UsageError(`a ${width}×${height} frame needs ${width * height} values, not ${values.length}`);
  }
  const finite = new Float32Array(values).map((value) => (Number.isFinite(value) ? value : Number.NaN));
  return { format: "values", frameCount: 1, read: async () => ({ width, height, unit, values: finite }) };
}

export interface OpenFrames {
  file: FrameFile;
  source: () => Promise<SourceRecord>;
}

export async function openFrames(input: FrameInput, settings: InputSettings): Promise<OpenFrames> {
  if (input instanceof Uint8Array) {
    const file = await openFile(bytesSource(input), "bytes", settings);
    return { file, source: async () => ({ name: "bytes", sha256: sha256(input), format: file.format }) };
  }
  if (typeof input !== "string") return { file: gridFile(input), source: async () => ({ name: "values" }) };
  const { storage, file: entry } = await openInput(input);
  if (!entry) throw new UsageError(`${input}: not a file`);
  const opened = await openSource(storage, entry);
  const file = await openFile(opened.bytes, entry.name, settings);
  return { file, source: async () => ({ name: entry.name, sha256: await opened.sha256(), format: file.format }) };
}

/** One frame of an input, counting from 1. A bad input throws an InputError that names it. */
export function readFrame(
  input: FrameInput,
  settings: InputSettings,
  number = 1,
): Promise<OpenFrames & { frame: Frame }> {
  return naming(typeof input === "string" ? input : "input", async () => {
    const opened = await openFrames(input, settings);
    const { frameCount } = opened.file;
    if (!(Number.isInteger(number) && number >= 1 && number <= frameCount)) {
      throw new UsageError(`frame ${number} is not one of the frames 1 to ${frameCount}`);
    }
    return { ...opened, frame: await opened.file.read(number - 1) };
  });
}
