import { deserialize, serialize } from "node:v8";
import type { Frame } from "../../core/frame.ts";
import type { Staged } from "../../core/stages.ts";
import type { ByteRange } from "../../formats/format.ts";
import type { Subject } from "../examine.ts";
import type { JobSpec } from "../job.ts";
import type { Outputs } from "../outputs.ts";
import type { SourceRecord } from "../result.ts";
import { VERSION } from "../settings.ts";
import type { SettingsFile } from "../settings-file.ts";
import type { Storage } from "../storage/storage.ts";
import type { Batch, Item, Report } from "./batch.ts";
import { FOLDERS, freshId } from "./layout.ts";

/** Where one value lies in a pack, and which release wrote it. */
export interface PackRef {
  name: string;
  range: ByteRange;
  version: string;
}

/** One stage's output for each frame of a batch that has a target, or how the frame failed. */
export interface StagePack {
  settings: SettingsFile;
  frames: { source: SourceRecord; staged: Staged; failure?: Outputs }[];
}

/** Something that finish has to write. A frame with a target has a `slot` in the stages' packs. */
export type Task = Subject & { item: Item } & (
    | { frame: Frame; slot: number }
    | { frame: Frame; empty: Staged }
    | { outputs: Outputs }
    | { recordingFrames: number }
  );

/** What goes from split straight to finish. */
export interface HeldPack {
  job: JobSpec;
  tasks: Task[];
  report: Report;
}

/** A batch in the state machine: an upload's few names, or the id of a stored batch. */
export type Ticket = { batch: Batch } | { id: string };

/** What passes between the stages: references only. */
export interface Progress {
  id?: string;
  held: PackRef;
  /** Of split, features and solve, as far as they have run. None when no frame has a target. */
  stages: PackRef[];
}

/** Stores values, with their typed arrays as raw bytes, in one object from which each can be read alone. */
export async function writePack(work: Storage, ...values: unknown[]): Promise<PackRef[]> {
  const name = FOLDERS.packs + freshId();
  const parts = values.map((value) => serialize(value));
  await work.write(name, parts.length === 1 ? parts[0] : Buffer.concat(parts));
  let offset = 0;
  return parts.map(({ length }) => {
    offset += length;
    return { name, range: { offset: offset - length, length }, version: VERSION };
  });
}

export async function readPack<T>(work: Storage, { name, range, version }: PackRef): Promise<T> {
  if (version !== VERSION) throw new Error(`${name} was written by release ${version}, and this is ${VERSION}`);
  const found = await work.read(name, { range });
  if (!found) throw new Error(`${name} has expired, or its batch is finished`);
  return deserialize(found.bytes) as T;
}
