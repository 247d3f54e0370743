import type { Frame } from "../core/frame.ts";
import type { FrameFile } from "../formats/format.ts";
import { openFile } from "../formats/index.ts";
import { failureResult, type Result } from "../pipeline/result.ts";
import type { Settings } from "../pipeline/settings.ts";
import { openSource } from "../pipeline/source.ts";
import { type Entry, type Storage, StorageError } from "../pipeline/storage/storage.ts";

/** How the work on one frame ended. Only a recording's frames have a number, which counts from 1. */
export type Attempt<T> = { frame?: number } & (
  | { status: "ok"; value: T }
  | { status: "failed" | "skipped"; error: NonNullable<Result["error"]> }
);

/** Does the work on each frame of a stored file. A bad file or frame becomes an attempt that says why. */
export async function* eachFrame<T>(
  storage: Storage,
  entry: Entry,
  settings: Settings,
  work: (frame: Frame, number?: number) => T | Promise<T>,
): AsyncIterable<Attempt<T>> {
  const failure = (cause: unknown, frame?: number): Attempt<T> => {
    if (cause instanceof StorageError) throw cause;
    const { status, error } = failureResult(
      { name: frame ? `${entry.name}, frame ${frame}` : entry.name },
      cause,
      settings,
    );
    return { frame, status, error } as Attempt<T>;
  };
  let file: FrameFile;
  try {
    file = await openFile((await openSource(storage, entry)).bytes, entry.name, settings.input);
  } catch (cause) {
    return yield failure(cause);
  }
  for (let index = 0; index < file.frameCount; index++) {
    const frame = file.frameCount > 1 ? index + 1 : undefined;
    try {
      yield { frame, status: "ok", value: await work(await file.read(index), frame) };
    } catch (cause) {
      yield failure(cause, frame);
    }
  }
}
