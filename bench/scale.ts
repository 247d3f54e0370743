// How time and peak memory grow with the frames and with the pixels, through the command line: scale.ts [most frames]
import { spawnSync } from "node:child_process";
import { linkSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printTable } from "../packages/cli/terminal.ts";
import { blankImage, type Image, type Size } from "../packages/core/image/image.ts";
import { seededRandom } from "../packages/core/numeric/random.ts";
import { simulateTrace } from "../packages/core/simulate/index.ts";
import { encodeCountsPng } from "../packages/formats/counts-png.ts";
import { simulateSet } from "../packages/library/simulate.ts";

const MOST_FRAMES = Number(process.argv[2] ?? 100_000);
const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
const scratch = mkdtempSync(join(tmpdir(), "heatmask-bench-"));

function extract(input: string, out: string, ...flags: string[]): { seconds: number; megabytes: string } {
  const started = performance.now();
  const run = spawnSync(process.execPath, [
    "--import",
    PRINT_PEAK,
    "dist/cli.js",
    "extract",
    input,
    "--out",
    out,
    ...flags,
  ]);
  if (run.status !== 0) throw new Error(run.stderr.toString());
  const kilobytes = Math.max(...run.stdout.toString().trim().split("\n").map(Number));
  return { seconds: (performance.now() - started) / 1000, megabytes: (kilobytes / 1024).toFixed(0) };
}

/** A folder of this many files, linked in turn to those of another. */
function folderOf(count: number, originals: string): string {
  const folder = mkdtempSync(join(scratch, "in-"));
  const names = readdirSync(originals);
  for (let i = 0; i < count; i++) linkSync(join(originals, names[i % names.length]), join(folder, `${i}.png`));
  return folder;
}

async function manyFrames(): Promise<void> {
  await simulateSet(join(scratch, "small"), { count: 64, width: 160, height: 120, seed: 41 });
  const rows = [["160×120 frames", "jobs", "s", "peak MB", "rerun s"]];
  for (const [count, jobs] of [
    [1000, 1],
    [10_000, 1],
    [10_000, 2],
    [MOST_FRAMES, 2],
  ]) {
    const input = folderOf(count, join(scratch, "small/images"));
    const [first, again] = [0, 1].map(() => extract(input, `${input}-out`, "--jobs", `${jobs}`));
    rows.push([`${count}`, `${jobs}`, first.seconds.toFixed(1), first.megabytes, again.seconds.toFixed(1)]);
  }
  printTable(rows);
}

function noise(size: Size, specks: number): Image {
  const random = seededRandom(1);
  const values = blankImage(size).values.map(() => 30_000 + 5 * random.normal());
  for (let n = 0; n < specks * values.length; n++) {
    const at = random.index(values.length - size.width - 1);
    for (const step of [0, 1, size.width, size.width + 1]) values[at + step] += 200;
  }
  return { ...size, values };
}

const CONTENTS: Record<string, (size: Size) => Image> = {
  "a hand print": (size) => simulateTrace({ ...size, seed: 42 }).frame,
  "pure noise": (size) => noise(size, 0),
  "a speck to every 150 pixels": (size) => noise(size, 1 / 150),
};

async function manyPixels(): Promise<void> {
  const rows = [["content", "frame", "ms a frame", "peak MB"]];
  for (const [content, make] of Object.entries(CONTENTS)) {
    for (const [width, height, count] of [
      [640, 512, 40],
      [2024, 1620, 8],
    ]) {
      const original = join(scratch, `${content} ${width}`);
      mkdirSync(original);
      writeFileSync(join(original, "frame.png"), await encodeCountsPng(make({ width, height })));
      // The difference between a short and a long run leaves out the start-up.
      const [short, long] = [count, 2 * count].map((each) =>
        extract(folderOf(each, original), `${original}-${each}`, "--jobs", "1"),
      );
      rows.push([
        content,
        `${width}×${height}`,
        ((1000 * (long.seconds - short.seconds)) / count).toFixed(0),
        long.megabytes,
      ]);
    }
  }
  printTable(rows);
}

try {
  await manyPixels();
  await manyFrames();
} finally {
  rmSync(scratch, { recursive: true });
}
