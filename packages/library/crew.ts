import type { Tinypool } from "tinypool";
import type { JobSpec } from "../pipeline/job.ts";
import type { Outcome } from "../pipeline/process-input.ts";
import type { Entry } from "../pipeline/storage/storage.ts";
import work from "./worker.ts";

/** Does inputs on this thread or on workers. */
export interface Crew {
  /** How many inputs to keep in flight. */
  capacity: number;
  run(spec: JobSpec, entry: Entry): Promise<Outcome>;
  close(): Promise<void>;
}

/** Inputs in flight on each thread when a place is remote, to hide the network's delay. */
const REMOTE_DEPTH = 4;

export async function hireCrew(jobs: number, remote: boolean): Promise<Crew> {
  const depth = remote ? REMOTE_DEPTH : 1;
  if (jobs === 1) {
    return {
      capacity: depth,
      run: (spec, entry) => work({ spec: JSON.stringify(spec), entry }),
      close: async () => {},
    };
  }
  const pool: Tinypool = new (await import("tinypool")).Tinypool({
    filename: new URL("./worker.js", import.meta.url).href,
    minThreads: 1,
    maxThreads: jobs,
    idleTimeout: 60_000,
    concurrentTasksPerWorker: depth,
  });
  return {
    capacity: 2 * jobs * depth,
    run: (spec, entry) => pool.run({ spec: JSON.stringify(spec), entry }),
    close: () => pool.destroy(),
  };
}
