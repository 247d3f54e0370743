import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { bytesSource } from "../format.ts";
import { openFile } from "../index.ts";
import { inputSettings } from "../settings.ts";

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const open = (bytes) => openFile(bytesSource(bytes), "a.tif", inputSettings.parse({}));
const valuesOf = async (bytes, frame = 0) => [...(await (await open(bytes)).read(frame)).values];

/** One big-endian page, 3×1 of 16 bits unless the tags say otherwise, with its data from byte 8. */
function tiff(data, tags) {
  const entries = Object.entries({ 256: 3, 257: 1, 258: 16, 262: 1, 273: 8, 279: data.length, ...tags });
  const directory = Buffer.alloc(6 + 12 * entries.length);
  directory.writeUInt16BE(entries.length);
  let end = 8 + data.length + directory.length;
  const longValues = entries.map(([tag, value], i) => {
    const isText = typeof value === "string";
    const bytes = isText ? Buffer.from(value) : Buffer.from(Uint32Array.from([value].flat()).buffer).swap32();
    directory.writeUInt32BE(Number(tag) * 65_536 + (isText ? 2 : 4), 2 + 12 * i);
    directory.writeUInt32BE(bytes.length / (isText ? 1 : 4), 6 + 12 * i);
    directory.writeUInt32BE(bytes.length > 4 ? end : value, 10 + 12 * i);
    end += bytes.length;
    return bytes;
  });
  const header = hex(`4d4d002a ${(8 + data.length).toString(16).padStart(8, "0")}`);
  return Buffer.concat([header, data, directory, ...longValues]);
}

test.each([
  ["12 bits, with padded rows", hex("123456fff0 0010020030"), { 257: 2, 258: 12 }, [0x123, 0x456, 0xfff, 1, 2, 3]],
  ["signed colour", hex("fffe fffe fffe"), { 256: 1, 262: 2, 277: 3, 339: 2 }, [-2]],
  ["a 16-bit colour table", hex("0001 0200 ffff"), { 262: 3 }, [1, 512, 65_535]],
  ["PackBits with the low bit first", hex("df 80"), { 259: 32_773, 266: 2 }, [257, 257, 257]],
  ["deflated doubles", deflateSync(hex("c035800000000000")), { 256: 1, 258: 64, 259: 8, 339: 3 }, [-21.5]],
  ["float differences", deflateSync(hex("3c84 4000")), { 256: 2, 258: 16, 259: 8, 317: 3, 339: 3 }, [1, -2]],
  [
    "a strip left out",
    hex("ff01 ff02"),
    { 256: 1, 257: 3, 259: 32_773, 273: [8, 0, 10], 278: 1, 279: [2, 0, 2] },
    [257, Number.NaN, 514],
  ],
])("a TIFF with %s", async (_, data, tags, truth) => {
  expect(await valuesOf(tiff(data, tags))).toEqual(truth);
});

test.each([
  ["plain", 1, hex("0001 0002")],
  ["LZW", 5, hex("80 00 60 20")],
  ["Deflate", 8, deflateSync(hex("0001 0002"))],
  ["PackBits", 32_773, hex("fd01")],
])("a %s strip with too few pixels fails, and is not padded", async (_, compression, data) => {
  await expect(valuesOf(tiff(data, { 259: compression }))).rejects.toMatchObject({ code: "corrupt" });
});

test("YCbCr without JPEG is refused, and not read as false colour", async () => {
  const bytes = tiff(hex("408080"), { 256: 1, 258: 8, 262: 6, 277: 3 });
  await expect(valuesOf(bytes)).rejects.toMatchObject({ code: "unsupported" });
});

test("an ImageJ stack with one directory has all its frames, if they are there", async () => {
  const stack = (count) => tiff(hex("000100020003 000400050006"), { 270: `ImageJ=1.54\nimages=${count}\n`, 279: 6 });
  expect(await valuesOf(stack(2), 1)).toEqual([4, 5, 6]);
  expect((await open(stack(900))).frameCount).toBe(1);
});
