import type { Summary } from "../library/extract-all.ts";
import { frameTotal } from "../pipeline/process-input.ts";
import { STATUSES } from "../pipeline/result.ts";
import { plural } from "./terminal.ts";

/** How a job's frames ended, in a sentence or three. */
export function describeFrames(summary: Summary, seconds?: number): string {
  const frames = frameTotal(summary);
  const endings = STATUSES.filter((status) => summary[status] > 0).map((status) => `${summary[status]} ${status}`);
  const time = seconds === undefined ? "" : ` in ${seconds.toFixed(1)} s`;
  return [
    frames > 0 ? `${plural(frames, "frame")}${time}: ${endings.join(", ")}.` : "No frames found.",
    summary.unchanged > 0 && `${summary.unchanged} unchanged since the last run.`,
    summary.ignored > 0 && `${plural(summary.ignored, "other file")} ignored.`,
  ]
    .filter(Boolean)
    .join(" ");
}
