import { messageOf } from "../core/errors.ts";
import type { JobSpec } from "../pipeline/job.ts";
import type { Outcome } from "../pipeline/process-input.ts";
import { noCounts } from "../pipeline/result.ts";
import { type Entry, StorageError } from "../pipeline/storage/storage.ts";
import { doTask } from "./task.ts";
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

async function hireWorkers(jobs: number, depth: number): Promise<Crew> {
  const pool = new (await import("tinypool")).Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: jobs,
    maxThreads: jobs,
    concurrentTasksPerWorker: depth,
  });
  // A worker that dies while idle is replaced, and has lost nothing.
  pool.on("error", () => {});
  return {
    capacity: 2 * jobs * depth,
    async run(spec, entry) {
      const attempt = (): Promise<Reply> => pool.run({ spec: JSON.stringify(spec), entry });
      // Twice, since an input may have shared its worker with the one that killed it.
      const reply = await attempt()
        .catch(attempt)
        .catch((cause: unknown) => lostOutcome(entry, cause));
      if ("trouble" in reply) throw new StorageError(reply.trouble);
      return reply;
    },
    close: () => pool.destroy(),
  };
}

export async function hireCrew(jobs: number, remote: boolean): Promise<Crew> {
  const depth = remote ? REMOTE_DEPTH : 1;
  if (jobs > 1) return hireWorkers(jobs, depth);
  return {
    capacity: depth,
    run: (spec, entry) => doTask({ spec: JSON.stringify(spec), entry }),
    close: async () => {},
  };
}
