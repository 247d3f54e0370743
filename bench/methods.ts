// Time and peak memory of every method on one 640×512 frame, each in a process of its own: methods.ts [method]...
import { execFileSync } from "node:child_process";
import { arrayBuffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { printTable } from "../packages/cli/terminal.ts";
import type { Image } from "../packages/core/image/image.ts";
import { METHOD_NAMES, type MethodName, methods } from "../packages/core/methods/index.ts";
import { median } from "../packages/core/numeric/statistics.ts";
import { coreSettings } from "../packages/core/settings.ts";
import { simulateTrace } from "../packages/core/simulate/index.ts";
import { runStages } from "../packages/core/stages.ts";

const SIZE = { width: 640, height: 512 };
const RUNS = 8;

interface Measure {
  firstMs: number;
  usualMs: number;
  peakMb: number;
}

function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function measure(method: string, frame: Image): Measure {
  const settings = coreSettings.parse({ method, scene: method === "regions" ? "object" : "trace" });
  const [firstMs, ...later] = Array.from({ length: RUNS }, () => cpuMs(() => runStages(frame, settings)));
  return { firstMs, usualMs: median(later), peakMb: process.resourceUsage().maxRSS / 1024 };
}

function rowOf(method: MethodName, frame: Image): string[] {
  // The frame is handed over, so that simulating it does not count towards the peak.
  const output = execFileSync(process.execPath, [fileURLToPath(import.meta.url), "--measure", method], {
    input: frame.values,
  });
  const { firstMs, usualMs, peakMb }: Measure = JSON.parse(output.toString());
  const perMegapixel = usualMs / ((SIZE.width * SIZE.height) / 1e6);
  return [
    method,
    ...[firstMs, usualMs, peakMb, perMegapixel, methods[method].msPerMegapixel].map((figure) => figure.toFixed(0)),
  ];
}

const words = process.argv.slice(2);
if (words[0] === "--measure") {
  const values = new Float32Array(await arrayBuffer(process.stdin));
  console.log(JSON.stringify(measure(words[1], { ...SIZE, values })));
} else {
  const { frame } = simulateTrace({ ...SIZE, age: 60 });
  const chosen = METHOD_NAMES.filter((name) => words.length === 0 || words.includes(name));
  const heads = ["method", "first CPU ms", "usual CPU ms", "peak MB", "ms/megapixel", "declared"];
  printTable([heads, ...chosen.map((method) => rowOf(method, frame))]);
}
