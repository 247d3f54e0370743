// Times the edge detectors on a 640×512 frame, and scores them on labelled sets.
//   node scripts/run.mjs bench/edges.ts [--python <one with scikit-image>] [set...]
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { parseArgs } from "node:util";
import { findEdges } from "../packages/core/edges/index.ts";
import { prattMerit } from "../packages/core/edges/merit.ts";
import { EDGE_METHODS, edgeSettings } from "../packages/core/edges/settings.ts";
import { maskAbove } from "../packages/core/image/threshold.ts";
import { mean } from "../packages/core/numeric/statistics.ts";
import { simulateTrace } from "../packages/core/simulate/index.ts";
import { inputSettings } from "../packages/formats/settings.ts";
import { type EdgesOptions, edges } from "../packages/library/edges.ts";
import { readFrame } from "../packages/library/read.ts";

const REPEATS = 100;
const SCIKIT_IMAGE = `
import sys, time, numpy
from skimage.feature import canny
frame = numpy.frombuffer(sys.stdin.buffer.read(), "f4").reshape(512, 640)
frame = (frame - frame.min()) / numpy.ptp(frame)
canny(frame)
start = time.process_time()
for _ in range(${REPEATS}): canny(frame)
print((time.process_time() - start) * 1000 / ${REPEATS})`;

function cpuMilliseconds(work: () => unknown): number {
  for (let i = 0; i < 20; i++) work();
  const start = process.cpuUsage();
  for (let i = 0; i < REPEATS; i++) work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / REPEATS;
}

async function meritOn(set: string, options: EdgesOptions): Promise<string> {
  const merits: number[] = [];
  for (const name of readdirSync(join(set, "images"))) {
    const { frame } = await readFrame(join(set, "masks", `${parse(name).name}.png`), inputSettings.parse({}));
    const ideal = maskAbove(frame, 127);
    merits.push(prattMerit(await edges(join(set, "images", name), options), ideal));
  }
  return mean(merits).toFixed(4);
}

const { values, positionals: sets } = parseArgs({ options: { python: { type: "string" } }, allowPositionals: true });
const { frame } = simulateTrace({ width: 640, height: 512 });
for (const method of EDGE_METHODS) {
  const settings = edgeSettings.parse({ method });
  console.log(`${method}: ${cpuMilliseconds(() => findEdges(frame, settings)).toFixed(1)} ms of CPU`);
}
if (values.python) {
  const printed = execFileSync(values.python, ["-B", "-c", SCIKIT_IMAGE], { input: frame.values, encoding: "utf8" });
  console.log(`scikit-image's Canny: ${Number(printed).toFixed(1)} ms of CPU`);
}

const table: Record<string, Record<string, string>> = {};
for (const set of sets) {
  const row: Record<string, string> = {};
  for (const method of EDGE_METHODS) row[method] = await meritOn(set, { method });
  for (const mix of [0, 0.2, 0.4, 0.6, 0.8, 1]) row[`λ ${mix}`] = await meritOn(set, { mix });
  table[basename(set)] = row;
}
if (sets.length > 0) console.table(table);
