import type { Tinypool } from "tinypool";
import { messageOf } from "../core/errors.ts";
import type { JobSpec } from "../pipeline/job.ts";
import type { Outcome } from "../pipeline/process-input.ts";
import { noCounts } from "../pipeline/result.ts";
import { type Entry, StorageError } from "../pipeline/storage/storage.ts";
import { doTask, skipTask, type Task } from "./task.ts";
import type { Reply } from "./worker.ts";

/** Does inputs on this thread or on workers. */
export interface Crew {
  /** How many inputs to keep in flight. */
  capacity: number;
  run(spec: JobSpec, entry: Entry): Promise<Outcome>;
  close(): Promise<void>;
}

/** Inputs in flight on each thread when a place is remote, to hide the network's delay. */
const REMOTE_DEPTH = 4;

function lostOutcome({ name }: Entry, cause: unknown): Outcome {
  const message = `${name}: its worker stopped (${messageOf(cause)})`;
  const counts = { ...noCounts(), failed: 1 };
  return {
    name,
    status: "failed",
    unchanged: false,
    counts,
    targets: 0,
    error: { code: "worker", message, passing: true },
  };
}

async function startPool(jobs: number, depth: number): Promise<Tinypool> {
  const pool = new (await import("tinypool")).Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: jobs,
    maxThreads: jobs,
    // One computes while the other waits for its decoding, or for the next message.
    concurrentTasksPerWorker: 2 * depth,
  });
  // A worker that dies while idle is replaced, and has lost nothing.
  return pool.on("error", () => {});
}

/** For an input whose worker died: it may only have shared that worker with the input that killed it. */
async function runAlone(task: Task): Promise<Reply> {
  const pool = await startPool(1, 1);
  const reply = await pool.run(task).catch((cause: unknown) => lostOutcome(task.entry, cause));
  await pool.destroy();
  return reply;
}

async function runOnWorker(pool: Tinypool, task: Task): Promise<Outcome> {
  const reply: Reply = await pool.run(task).catch(() => runAlone(task));
  if ("trouble" in reply) throw new StorageError(reply.trouble);
  return reply;
}

/** Workers start with the first input that needs one. */
export function hireCrew(jobs: number, remote: boolean): Crew {
  const depth = remote ? REMOTE_DEPTH : 1;
  let pool: Promise<Tinypool> | undefined;
  return {
    capacity: jobs === 1 ? depth : 3 * jobs * depth,
    async run(spec, entry) {
      const task = { spec: JSON.stringify(spec), entry };
      if (jobs === 1) return doTask(task);
      // In a folder, finding a result current takes less time than asking a worker to.
      const skipped = remote ? undefined : await skipTask(task);
      return skipped ?? runOnWorker(await (pool ??= startPool(jobs, depth)), task);
    },
    close: async () => (await pool)?.destroy(),
  };
}
