import { requireJson } from "../storage/json.ts";
import type { Storage } from "../storage/storage.ts";
import { failuresFolder, freshId } from "./layout.ts";
import type { Failure } from "./ledger.ts";

/** Runs that people start. Their ids sort by time. */
export const MANUAL_RUN = "run-";

export function newRunId(): string {
  return `${MANUAL_RUN}${new Date().toISOString().replaceAll(/[-:]|\..*/g, "")}-${freshId().slice(0, 6)}`;
}

export async function* failuresOf(work: Storage, run: string): AsyncIterable<Failure> {
  for await (const { name } of work.list({ prefix: failuresFolder(run) }))
    yield* await requireJson<Failure[]>(work, name);
}
