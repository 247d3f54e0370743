import type { SingleBar } from "cli-progress";
import { say } from "./terminal.ts";

export interface Progress {
  /** Absent when stderr is no terminal, so that nobody counts the work for nothing. */
  start?: (total: number) => void;
  /** One more is done, perhaps with a line to say. */
  step(line?: string): void;
  stop(): void;
}

export async function openProgress(): Promise<Progress> {
  if (!process.stderr.isTTY) return { step: (line) => line && say(line), stop: () => {} };
  const { default: library } = await import("cli-progress");
  const format = "{bar} {value}/{total}  {eta_formatted} left";
  const bar: SingleBar = new library.SingleBar(
    { format, clearOnComplete: true, linewrap: true },
    library.Presets.shades_classic,
  );
  return {
    start: (total) => bar.start(total, 0),
    step(line) {
      if (line) {
        process.stderr.clearLine(0);
        process.stderr.cursorTo(0);
        say(line);
      }
      bar.increment();
    },
    stop: () => bar.stop(),
  };
}
