import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inspect } from "../../packages/library/inspect.ts";
import { heatmask, readJson } from "../support/cli.ts";
import { dataPath } from "../support/data.ts";

test.each(readJson(dataPath("formats", "expected.json")))("$file", async (entry) => {
  const { file, width, height, frames, unit, probes = [], tolerance, gps, time } = entry;
  const found = await inspect(dataPath("formats", file), { at: probes });
  expect(found).toMatchObject({ width, height, frames, unit, ...(time && { time }) });
  expect([found.gps?.lat, found.gps?.lon]).toEqual([gps?.lat, gps?.lon]);
  const pairs = [
    ...["min", "max", "mean"].filter((key) => key in entry).map((key) => [found[key], entry[key]]),
    ...probes.map(({ value }, i) => [found.probes[i].value ?? Number.NaN, value]),
  ];
  for (const [value, truth] of pairs) expect(Math.abs(value - truth)).toBeLessThanOrEqual(tolerance);
});

test("the command reads the last frame of a compressed recording", async () => {
  const { stdout } = await heatmask(
    "inspect",
    dataPath("formats", "flir-t1030sc.csq"),
    "--frame",
    "8",
    "--at",
    "1,2",
    "--json",
  );
  expect(JSON.parse(stdout)).toMatchObject({ frames: 8, unit: "celsius", missing: 0, probes: [{ x: 1, y: 2 }] });
});

test("damaged JPEG-LS gives a frame or a named error, and the next file is read well", async () => {
  const whole = readFileSync(dataPath("formats", "flir-t1030sc.csq"));
  const start = whole.indexOf(Buffer.from("ffd8fff7", "hex"));
  for (const offset of [6, 11, 14, 20, 24, 30, 500, 50_000]) {
    const changed = Buffer.from(whole).fill(255, start + offset, start + offset + 2);
    expect(
      await inspect(changed).then(
        ({ unit }) => unit,
        ({ name }) => name,
      ),
    ).toMatch(/^(celsius|InputError)$/);
  }
  expect((await inspect(whole)).mean).toBeCloseTo(22.556, 2);
});

test.each(["people", "salient", "spots", "udders", "keyboards"])("every frame of %s is read whole", async (set) => {
  for (const name of readdirSync(dataPath("real", set, "images"))) {
    const unit = set === "keyboards" ? "palette" : "grey";
    expect(await inspect(dataPath("real", set, "images", name))).toMatchObject({ unit, missing: 0 });
  }
});
