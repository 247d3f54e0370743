import { type Command, CommanderError } from "commander";
import { messageOf, UsageError } from "../core/errors.ts";

/** File names may hold control characters, which must not reach a terminal as commands. */
function printable(text: string): string {
  return text.replaceAll(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** One line of progress or trouble, on stderr. */
export function say(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** Data, on stdout. */
export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Data for people, on stdout: rows in aligned columns. */
export function printTable(rows: string[][]): void {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  for (const row of cells)
    process.stdout.write(
      `${row
        .map((cell, column) => cell.padEnd(widths[column]))
        .join("  ")
        .trimEnd()}\n`,
    );
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Exit 2 for wrong usage and 1 for any other failure, each with one line and no stack trace. */
export async function runProgram(program: Command): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => process.exit());
  for (const [signal, status] of [
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ] as const) {
    process.on(signal, () => {
      // A command that listens too ends in its own way.
      if (process.listenerCount(signal) > 1) return;
      say("heatmask: interrupted; what was finished is kept");
      process.exit(status);
    });
  }
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : 2);
    say(`heatmask: ${messageOf(error)}`);
    process.exit(error instanceof UsageError ? 2 : 1);
  }
}
