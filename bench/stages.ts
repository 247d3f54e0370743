// Milliseconds a frame for each stage, on simulated traces of three sizes: npm run bench [-- method ...]
import { printTable } from "../packages/cli/terminal.ts";
import type { Image } from "../packages/core/image/image.ts";
import { type CoreSettings, coreSettings } from "../packages/core/settings.ts";
import { simulateTrace } from "../packages/core/simulate/index.ts";
import { featuresStage, finishStage, solveStage, splitStage } from "../packages/core/stages.ts";

const SIZES = [
  [160, 120],
  [640, 512],
  [2024, 1620],
];
const TURNS = 4;
const methods = process.argv.length > 2 ? process.argv.slice(2) : ["contact", "mrmkl", "regions", "otsu"];

function timeStages(frames: Image[], settings: CoreSettings): number[] {
  const totals = [0, 0, 0, 0];
  const timed = <T>(stage: number, work: () => T): T => {
    const started = performance.now();
    const output = work();
    totals[stage] += (performance.now() - started) / frames.length;
    return output;
  };
  for (const frame of frames) {
    const split = timed(0, () => splitStage(frame, settings));
    const features = timed(1, () => featuresStage(split, settings));
    const solution = timed(2, () => solveStage(features, settings));
    timed(3, () => finishStage(frame, split, solution, settings));
  }
  return totals;
}

const rows = [["method", "frame", "split", "features", "solve", "finish", "all (ms)"]];
for (const [width, height] of SIZES) {
  const frames = (["hand", "foot", "spanner", "presses"] as const).flatMap((shape, seed) =>
    [1, 120].map((age) => simulateTrace({ shape, age, width, height, seed }).frame),
  );
  for (const method of methods) {
    const settings = coreSettings.parse({ method, scene: method === "regions" ? "object" : "auto" });
    const turns = Array.from({ length: TURNS }, () => timeStages(frames, settings));
    const best = turns[0].map((_, stage) => Math.min(...turns.map((turn) => turn[stage])));
    rows.push([method, `${width}×${height}`, ...[...best, best.reduce((a, b) => a + b)].map((ms) => ms.toFixed(1))]);
  }
}
printTable(rows);
