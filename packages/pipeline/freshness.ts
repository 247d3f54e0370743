import { sha256 } from "./hash.ts";
import type { Job } from "./job.ts";
import { SUFFIXES, stemOf } from "./names.ts";
import { parseResult, type Result } from "./result.ts";
import type { Storage } from "./storage/storage.ts";

export async function readResult(out: Storage, stem: string): Promise<Result | undefined> {
  const found = await out.read(`${stem}.json`);
  return found && parseResult(found.bytes);
}

/** Whether the result is what this job would write for the source that it names, and all of it is still there. */
export async function isComplete(job: Job, result: Result): Promise<boolean> {
  const { name, frame } = result.source;
  const { settings, fingerprint } = job.settingsFor(name);
  if (job.force || result.fingerprint !== fingerprint || result.error?.passing) return false;
  if (!result.mask) return true;
  if (settings.overlay && !result.files?.includes("overlay")) return false;
  const stem = stemOf(name, frame);
  for (const kind of result.files ?? []) {
    if (kind !== "mask" && !(await job.out.stat(stem + SUFFIXES[kind]))) return false;
  }
  const mask = await job.out.read(stem + SUFFIXES.mask);
  return mask !== undefined && sha256(mask.bytes) === result.mask.sha256;
}
