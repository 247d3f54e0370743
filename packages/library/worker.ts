import { messageOf } from "../core/errors.ts";
import type { Outcome } from "../pipeline/process-input.ts";
import { doTask, type Task } from "./task.ts";

/** An error loses its class between threads, so a failing place is sent as data. A rejection then means a dead worker. */
export type Reply = Outcome | { trouble: string };

// The pool notices a thread's errors, but would wait for ever on one that just ends.
process.on("exit", () => {
  throw new Error("it ended early");
});

export default function work(task: Task): Promise<Reply> {
  return doTask(task).catch((error: unknown) => ({ trouble: messageOf(error) }));
}
