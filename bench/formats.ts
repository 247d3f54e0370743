// Milliseconds of CPU time to open a file in memory and decode its first frame, for each format and size.
import { printTable } from "../packages/cli/terminal.ts";
import { bytesSource } from "../packages/formats/format.ts";
import { openFile } from "../packages/formats/index.ts";
import { inputSettings } from "../packages/formats/settings.ts";

interface Builders {
  hillCounts(width: number, height: number): unknown;
  sampleFiles(counts: unknown): Promise<{ name: string; bytes: Buffer }[]>;
}

// The tests' writers carry no types, so they are kept from the type checker.
const builders: Builders = await import("../test/support/camera-files.ts" as string);

const SIZES = [
  [160, 120],
  [640, 512],
  [2024, 1619],
];
const settings = inputSettings.parse({});

async function millisecondsFor(bytes: Buffer): Promise<number> {
  const decode = async (): Promise<unknown> => (await openFile(bytesSource(bytes), "sample", settings)).read(0);
  await decode();
  const start = process.cpuUsage();
  for (let rounds = 1; ; rounds++) {
    await decode();
    const { user, system } = process.cpuUsage(start);
    if (user + system > 150_000) return (user + system) / 1000 / rounds;
  }
}

const rows = new Map<string, string[]>();
for (const [width, height] of SIZES) {
  for (const { name, bytes } of await builders.sampleFiles(builders.hillCounts(width, height))) {
    rows.set(name, [...(rows.get(name) ?? [name]), (await millisecondsFor(bytes)).toFixed(2)]);
  }
}
printTable([["ms", ...SIZES.map((size) => size.join("×"))], ...rows.values()]);
