import { expect, test } from "vitest";
import { bytesSource } from "../format.ts";
import { openFile } from "../index.ts";
import { inputSettings } from "../settings.ts";

const open = (text) => openFile(bytesSource(Buffer.from(text)), "grid.csv", inputSettings.parse({}));
const read = async (text) => (await open(text)).read(0);

test.each([
  ["commas", "1.5,-2,3\n4,5,6.25\n"],
  ["semicolons and decimal commas", "1,5;-2;3;\r\n4;5;6,25;\r\n"],
  ["quoted decimal commas", '"1,5","−2",3\n4,5,"6,25"'],
  ["aligned spaces", "  1.5e0  -2  +3\n  4       5   6.25\n"],
  ["UTF-16 and tabs", Buffer.from("\ufeff1.5\t-2\t3\r\n4\t5\t6.25\r\n", "utf16le")],
  ["row and column numbers", ",0,1,2\n0,1.5,-2,3\n1,4,5,6.25\n"],
  ["column numbers alone", "0,1,2\n1.5,-2,3\n4,5,6.25\n"],
  ["titles padded by a spreadsheet", "File:,a.jpg,\n,,\n3,2,\n1.5,-2,3\n4,5,6.25\n,,\n"],
  ["a frame label", "Frame 1,1.5,-2,3\n,4,5,6.25\n"],
  ["mixed line ends", "Camera 1\r\n1.5,-2,3\n4,5,6.25\r"],
  ["a row of totals", "a,1.5,-2,3\nb,4,5,6.25\nTotal,5.5,3,9.25\n"],
  ["blank lines", "\n1.5,-2,3\n\n4,5,6.25\n\n"],
])("a grid with %s", async (_, text) => {
  expect(await read(text)).toEqual({
    width: 3,
    height: 2,
    unit: "unstated",
    values: Float32Array.of(1.5, -2, 3, 4, 5, 6.25),
  });
});

test("an empty cell is a missing pixel", async () => {
  expect((await read("7,,3\nNaN,5,6\n")).values).toEqual(Float32Array.of(7, Number.NaN, 3, Number.NaN, 5, 6));
});

test.each([
  ["Temperature [°F]\nReflected: 20 °C", "celsius", 100],
  ["Unit: K", "celsius", -61.15],
  ["Reflected: 293 K", "unstated", 212],
  ["Raw counts\nReflected: 20 °C", "unstated", 212],
])("the title %j gives %s", async (title, unit, value) => {
  const frame = await read(`${title}\n212,212,212\n212,212,212\n`);
  expect([frame.unit, frame.values[0]]).toEqual([unit, expect.closeTo(value, 3)]);
});

test("grids of one size are frames", async () => {
  const file = await open("Frame 1,7,2\n,3,4\nFrame 2,5,6\n,9,8\n");
  expect([file.frameCount, ...(await file.read(1)).values]).toEqual([2, 5, 6, 9, 8]);
});

test.each([
  ["7,2,3\n4,5,6\n7,8", "line 3 has 2 cells"],
  ["7,2,3\n4,oops,6\n7,8,9\n", 'line 2 has "oops"'],
  ["1,5;2;3\n4.5;5;6\n", "decimal comma"],
])("%j fails with its cause", async (text, cause) => {
  await expect(read(text)).rejects.toMatchObject({ status: "failed", message: expect.stringContaining(cause) });
});

test("a log is skipped", async () => {
  await expect(read("time,lat,lon,alt\n5,47.1,8.2,400\n6,47.2,8.3,401\n")).rejects.toMatchObject({ status: "skipped" });
});
