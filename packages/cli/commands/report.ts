import type { Command } from "commander";
import { report } from "../../library/report.ts";
import { STATUSES } from "../../pipeline/result.ts";
import { openProgress } from "../progress.ts";
import { plural, say } from "../terminal.ts";

const EXAMPLES = `
It writes index.html (one page, which works offline), targets.csv and coco.json in that place.

Examples:
  heatmask report results
  heatmask report s3://results/2026/ --source s3://archive/2026/`;

async function run(place: string, options: { source?: string; force?: boolean }): Promise<void> {
  const progress = await openProgress();
  const watched = { ...options, onStart: progress.start, onStep: () => progress.step() };
  const summary = await report(place, watched).finally(() => progress.stop());
  const endings = STATUSES.filter((status) => summary[status] > 0).map((status) => `${summary[status]} ${status}`);
  if (summary.sourceless > 0) {
    const frames = plural(summary.sourceless, "frame");
    say(`The source of ${frames} is gone or has changed, so overlays or masks stand in. --source names a new place.`);
  }
  say(
    `${plural(summary.targets, "target")}; frames: ${endings.join(", ")}. Open ${place.replace(/\/$/, "")}/index.html`,
  );
}

export function define(command: Command): void {
  command
    .description("Make an HTML page, a CSV table and COCO JSON from the results of heatmask extract.")
    .argument("<place>", "the folder or s3://bucket/prefix that holds the results")
    .option("--source <place>", "where the frames are now, if they have moved")
    .option("--force", "replace files of these names that no report wrote")
    .addHelpText("after", EXAMPLES)
    .action(run);
}
