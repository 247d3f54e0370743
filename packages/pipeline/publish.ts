import { setTimeout as sleep } from "node:timers/promises";
import { failureOutputs } from "./examine.ts";
import type { Job } from "./job.ts";
import { OUTPUT_KINDS, SUFFIXES, stemOf } from "./names.ts";
import type { Outputs } from "./outputs.ts";
import type { Result } from "./result.ts";
import { CHANGED } from "./source.ts";
import { writeJson } from "./storage/json.ts";
import type { Storage } from "./storage/storage.ts";

const MOST_TURNS = 8;

async function removeFrames(out: Storage, name: string, first: number, last: number): Promise<void> {
  for (let frame = first; frame <= last; frame++) {
    for (const suffix of [".json", ...Object.values(SUFFIXES)]) await out.remove(stemOf(name, frame) + suffix);
  }
}

/** Takes back an earlier result, with whatever of it the next one will not replace. */
export async function withdraw(
  out: Storage,
  previous: Result,
  next: Pick<Result, "files" | "recording">,
): Promise<void> {
  const { name, frame } = previous.source;
  const stem = stemOf(name, frame);
  // The JSON is the only record of these, so they go before it does.
  await removeFrames(out, name, (next.recording?.frames ?? 0) + 1, previous.recording?.frames ?? 0);
  for (const kind of previous.files ?? []) {
    if (kind !== "mask" && !next.files?.includes(kind)) await out.remove(stem + SUFFIXES[kind]);
  }
  await out.remove(`${stem}.json`);
}

/** Wherever this is cut off, no JSON stands beside a mask that is not its own. */
async function replace(job: Job, { result, files }: Outputs, previous: Result | undefined): Promise<void> {
  const { name, frame } = result.source;
  const stem = stemOf(name, frame);
  if (previous) await withdraw(job.out, { ...previous, source: result.source }, result);
  for (const kind of OUTPUT_KINDS) {
    const bytes = files?.[kind];
    if (bytes) await job.out.write(stem + SUFFIXES[kind], bytes);
    else if (!files) await job.out.remove(stem + SUFFIXES[kind]);
  }
  await writeJson(job.out, `${stem}.json`, { ...result, fingerprint: job.settingsFor(name).fingerprint });
}

async function arePicturesOurs(out: Storage, { result, files = {} }: Outputs): Promise<boolean> {
  const stem = stemOf(result.source.name, result.source.frame);
  for (const kind of result.files ?? (["mask"] as const)) {
    const [stored, ours] = [(await out.read(stem + SUFFIXES[kind]))?.bytes, files[kind]];
    if (stored && ours ? !stored.equals(ours) : stored !== ours) return false;
  }
  return true;
}

/**
 * Another run may have put its pictures between ours and our JSON. Whoever writes the last JSON sees that and writes
 * again, so two runs leave one whole result.
 */
async function replaceAmongOthers(job: Job, outputs: Outputs, previous: Result | undefined): Promise<void> {
  await replace(job, outputs, previous);
  for (let turn = 0; turn < MOST_TURNS && !(await arePicturesOurs(job.out, outputs)); turn++) {
    await sleep(Math.random() * 2 ** turn);
    await replace(job, outputs, outputs.result);
  }
}

/** A passing failure says nothing about a file that has gone, and must not cost an unchanged file its good result. */
function isWorthWriting({ error, source }: Result, previous: Result | undefined): boolean {
  if (!error?.passing) return true;
  const goodResultStands = previous && !previous.error && previous.source.stamp === source.stamp;
  return error.code !== CHANGED && !goodResultStands;
}

/** Writes the outputs in place of the previous result, and tells how the frame ended. */
export async function publish(job: Job, outputs: Outputs, previous?: Result): Promise<Result> {
  try {
    if (isWorthWriting(outputs.result, previous))
      await (job.shared ? replaceAmongOthers : replace)(job, outputs, previous);
    return outputs.result;
  } catch (error) {
    return failureOutputs(job, outputs.result.source, error).result;
  }
}
