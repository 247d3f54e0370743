// The same frames through the library, the command line and the handlers, then every other command: interfaces.ts
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runLocally } from "../infra/local/run.ts";
import { printTable } from "../packages/cli/terminal.ts";
import { extract } from "../packages/library/extract.ts";
import { simulateSet } from "../packages/library/simulate.ts";

const SIZES = [
  [160, 120, 192],
  [640, 512, 48],
  [2024, 1620, 16],
];
const TURNS = 3;
const scratch = mkdtempSync(join(tmpdir(), "heatmask-bench-"));
const fresh = (): string => mkdtempSync(join(scratch, "out-"));
const heatmask = (...words: string[]): unknown =>
  execFileSync(process.execPath, ["dist/cli.js", ...words], { stdio: "ignore" });

async function bestMs(work: () => unknown): Promise<number> {
  let best = Infinity;
  for (let turn = 0; turn < TURNS; turn++) {
    const started = performance.now();
    await work();
    best = Math.min(best, performance.now() - started);
  }
  return best;
}

async function columnOf(width: number, height: number, count: number): Promise<[string, number][]> {
  const set = fresh();
  const names = await simulateSet(set, { count, width, height, seed: 44 });
  const [images, results, gallery] = [join(set, "images"), fresh(), fresh()];
  const first = join(images, names[0]);
  for (const name of names.slice(0, 4)) cpSync(join(set, "masks", name), join(gallery, name.split("-")[1], name));
  heatmask("extract", images, "--out", results);

  const overSet: Record<string, () => unknown> = {
    "library: extract": async () => {
      for (const name of names) await extract(join(images, name));
    },
    "handlers: all four stages": () => runLocally(images, { out: fresh() }),
    "heatmask extract --jobs 1": () => heatmask("extract", images, "--out", fresh(), "--jobs", "1"),
    "heatmask extract --jobs 1 --overlay": () =>
      heatmask("extract", images, "--out", fresh(), "--jobs", "1", "--overlay"),
    "heatmask edges": () => heatmask("edges", images, "--out", fresh()),
    "heatmask classify": () => heatmask("classify", images, "--gallery", gallery),
    "heatmask evaluate": () => heatmask("evaluate", set),
    "heatmask report": () => heatmask("report", results),
  };
  const alone: Record<string, () => unknown> = {
    "heatmask extract": () => heatmask("extract", first, "--out", fresh()),
    "heatmask inspect": () => heatmask("inspect", first),
  };
  const cells: [string, number][] = [];
  for (const [title, work] of Object.entries(overSet)) cells.push([title, (await bestMs(work)) / count]);
  for (const [title, work] of Object.entries(alone)) cells.push([`${title}, one file`, await bestMs(work)]);
  return cells;
}

const columns: [string, number][][] = [];
for (const [width, height, count] of SIZES) columns.push(await columnOf(width, height, count));
rmSync(scratch, { recursive: true });
printTable([
  ["ms a frame", ...SIZES.map(([width, height, count]) => `${count} of ${width}×${height}`)],
  ...columns[0].map(([title], row) => [title, ...columns.map((column) => column[row][1].toFixed(1))]),
]);
