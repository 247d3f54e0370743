import fc from "fast-check";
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
  ["big-endian UTF-16", Buffer.from("\ufeff1.5,-2,3\n4,5,6.25", "utf16le").swap16()],
  ["a stray quote in a title", '"Roof, north\n1.5,-2,3\n4,5,6.25\n'],
  ["numbered column names", "V1,V2,V3\n1.5,-2,3\n4,5,6.25\n"],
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

test("any grid of numbers comes back exactly, whether or not its cells are quoted", async () => {
  const row = fc.array(
    fc.float({ noNaN: true, min: -1e6, max: 1e6 }).filter((value) => !Number.isInteger(value)),
    { minLength: 4, maxLength: 4 },
  );
  const grids = fc.array(row, { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(
    grids,
    fc.constantFrom("\t", ";", ",", "|", " "),
    fc.constantFrom("", '"'),
    async (rows, separator, quote) => {
      const text = rows.map((cells) => cells.map((cell) => quote + cell + quote).join(separator)).join("\n");
      expect([...(await read(text)).values]).toEqual(rows.flat());
    },
  );
  await fc.assert(property, { seed: 1 });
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

const fields = Array.from("abcdefghijklmnopqrst");

test.each([
  ["a log with time stamps", "10:00:01 4 21.5 33.1\n10:00:02 6 21.6 33.4\n"],
  ["a log with dates", "2024-01-01,21.5,33.1,7\n2024-01-02,21.6,33.4,7\n"],
  ["a log of numbered sensors", "time,T1,T2,T3,T4\n5,21.5,22,23,24\n10,21.6,22,23,24\n"],
  ["a wide table", `${fields.join()}\n${`${fields.map(() => 7.5).join()}\n`.repeat(3)}`],
  ["a series", "0.5,21.5\n".repeat(40)],
  ["a list of YOLO boxes", "0 0.51 0.42 0.1 0.2\n1 0.7 0.7 0.05 0.1\n"],
  ["prose with an open quote", 'Camera: 640 x 512, 30 Hz\n"Roof, north\n'],
])("%s is skipped", async (_, text) => {
  await expect(read(text)).rejects.toMatchObject({ status: "skipped" });
});

test("an Esri grid's no-data value is a missing pixel", async () => {
  const { values } = await read("ncols 3\nnrows 2\nNODATA_value -9999\n7 -9999 3\n4 5 6\n");
  expect(values).toEqual(Float32Array.of(7, Number.NaN, 3, 4, 5, 6));
});

test("too many lines, or too long a line, are refused", async () => {
  for (const text of [`7,2\n4,5${"\n".repeat(200_001)}7,2`, "7,2,".repeat(300_000)]) {
    await expect(read(text)).rejects.toMatchObject({ code: "too-large" });
  }
});
