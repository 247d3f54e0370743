// Writers of small files in each format, laid out from the formats' descriptions and sharing no code with the readers.
import { deflateSync } from "node:zlib";
import sharp from "sharp";
import { png16 } from "./frames.ts";

const latin = (text) => Buffer.from(text, "latin1");
const bytesOf = (array) => Buffer.from(array.buffer);
export const words = (values) => bytesOf(new Uint16Array(values));

/** A buffer with fields given as [offset, the suffix of a Buffer write method, value]. */
function struct(length, fields) {
  const bytes = Buffer.alloc(length);
  for (const [offset, type, value] of fields) {
    if (type === "text") bytes.write(value, offset, "latin1");
    else bytes[`write${type}`](value, offset);
  }
  return bytes;
}

export function greyPicture({ width, height, values }) {
  return sharp(new Uint8Array(values), { raw: { width, height, channels: 1 } }).toColourspace("b-w");
}

/** The JPEG with these [marker, payload] segments after its first two bytes. */
export function withSegments(jpeg, segments) {
  const heads = segments.flatMap(([marker, payload]) => [
    struct(4, [
      [0, "UInt16BE", 0xff00 + marker],
      [2, "UInt16BE", payload.length + 2],
    ]),
    payload,
  ]);
  return Buffer.concat([jpeg.subarray(0, 2), ...heads, jpeg.subarray(2)]);
}

const screen = () =>
  greyPicture({ width: 8, height: 8, values: Array(64).fill(90) })
    .jpeg()
    .toBuffer();
const pieces = (bytes, size = 60_000) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size));

export const PLANCK = { r1: 14_000, b: 1400, f: 1, r2: 0.012, o: -5000 };

/** One FFF block. By default it shows a black body with no air in between. */
export async function fff(image, { order = "LE", asPng = false, emissivity = 1, distance = 0, r1 = PLANCK.r1 } = {}) {
  const bare = order === "LE" ? words(image.values) : words(image.values).swap16();
  const swapped = new Uint16Array(words(image.values).swap16().buffer);
  const stored = asPng ? await png16({ ...image, values: order === "LE" ? swapped : image.values }) : bare;
  const size = [2, image.width, image.height].map((value, i) => [2 * i, `UInt16${order}`, value]);
  const floats = [
    [0x20, emissivity],
    [0x24, distance],
    [0x28, 293.15],
    [0x2c, 293.15],
    [0x30, 293.15],
    [0x34, 1],
    [0x3c, 0.5],
    [0x58, r1],
    [0x5c, PLANCK.b],
    [0x60, PLANCK.f],
    [0x30c, PLANCK.r2],
    [0x70, 0.006569],
    [0x74, 0.01262],
    [0x78, -0.002276],
    [0x7c, -0.00667],
    [0x80, 1.9],
  ].map(([offset, value]) => [offset, `Float${order}`, value]);
  const calibration = struct(0x390, [
    ...size,
    ...floats,
    [0x308, `Int32${order}`, PLANCK.o],
    [0xd4, "text", "Test 1"],
    [0x384, `UInt32${order}`, 1_700_000_000],
    [0x38c, `Int16${order}`, -90],
  ]);
  const gps = struct(0x24, [
    [0, "UInt32LE", 1],
    [8, "text", "S\0E"],
    [0x10, "DoubleLE", 12.5],
    [0x18, "DoubleLE", 30.25],
  ]);
  const records = [
    [0x20, calibration],
    [0x2b, gps],
    [1, Buffer.concat([struct(32, size), stored])],
  ] as const;
  let offset = 64 + 32 * records.length;
  const directory = records.map(([type, { length }]) => {
    offset += length;
    return struct(32, [
      [0, "UInt16BE", type],
      [12, "UInt32BE", offset - length],
      [16, "UInt32BE", length],
    ]);
  });
  const header = struct(64, [
    [0, "text", "FFF"],
    [0x14, "UInt32BE", 100],
    [0x18, "UInt32BE", 64],
    [0x1c, "UInt32BE", 3],
  ]);
  return Buffer.concat([header, ...directory, ...records.map(([, record]) => record)]);
}

export async function flirJpeg(image, options?) {
  const parts = pieces(await fff(image, options));
  const numbered = parts.map((part, i) => [
    0xe1,
    Buffer.concat([latin("FLIR\0\x01"), Buffer.of(i, parts.length - 1), part]),
  ]);
  return withSegments(await screen(), numbered);
}

export async function djiJpeg(image) {
  const picture = await greyPicture({ ...image, values: new Uint8Array(image.values.length) })
    .jpeg()
    .toBuffer();
  return withSegments(
    picture,
    pieces(words(image.values)).map((part) => [0xe3, part]),
  );
}

export async function infiRayJpeg({ width, height, values }) {
  const description = struct(0x50, [
    [4, "text", "IJPEG"],
    [0x20, "UInt32LE", 10],
    [0x30, "UInt32LE", 2 * width * height],
    [0x3a, "UInt16LE", width],
    [0x3c, "UInt16LE", 2 * height],
  ]);
  const blocks = pieces(Buffer.concat([Buffer.alloc(10), words(values)]));
  return withSegments(await screen(), [[0xe2, description], ...blocks.map((part) => [0xe3, part])]);
}

export function irg({ width, height, values }) {
  const header = struct(128, [
    [0, "UInt16BE", 0xcaac],
    [2, "UInt16LE", 128],
    [4, "UInt32LE", width * height],
    [8, "UInt16LE", height],
    [10, "UInt16LE", width],
  ]);
  return Buffer.concat([header, Buffer.alloc(width * height), words(values)]);
}

export async function htiJpeg({ width, height, values }) {
  const size = words([width, height]);
  return Buffer.concat([await screen(), await screen(), size, words(values), size, Buffer.alloc(width * height + 108)]);
}

/** Big-endian signed 16-bit pages of one strip each, deflated after horizontal differencing. */
export function tiffStack(images, compression = 8, compress = deflateSync) {
  let offset = 8;
  const pages = images.flatMap(({ width, height, values }, page) => {
    const strip = compress(words(values.map((value, i) => (i % width ? value - values[i - 1] : value))).swap16());
    const tags = {
      256: width,
      257: height,
      258: 16,
      259: compression,
      262: 1,
      273: offset + 114,
      279: strip.length,
      317: 2,
      339: 2,
    };
    offset += 114 + strip.length;
    const entries = Object.entries(tags).flatMap(([tag, value], i) => [
      [2 + 12 * i, "UInt16BE", Number(tag)],
      [4 + 12 * i, "UInt16BE", 4],
      [6 + 12 * i, "UInt32BE", 1],
      [10 + 12 * i, "UInt32BE", value],
    ]);
    return [
      struct(114, [[0, "UInt16BE", 9], ...entries, [110, "UInt32BE", page < images.length - 1 ? offset : 0]]),
      strip,
    ];
  });
  return Buffer.concat([latin("MM\0*\0\0\0\x08"), ...pages]);
}

/** Zstandard with its blocks stored raw, which needs no compressor. */
function zstdTiff(image) {
  const blockOf = (part, i, all) => [
    struct(4, [[0, "UInt32LE", 8 * part.length + Number(i === all.length - 1)]]).subarray(0, 3),
    part,
  ];
  return tiffStack([image], 50_000, (bytes) =>
    Buffer.concat([Buffer.from("28b52ffd0038", "hex"), ...pieces(bytes).flatMap(blockOf)]),
  );
}

export function tiff16({ width, height, values }, options) {
  return sharp(new Uint16Array(values), { raw: { width, height, channels: 1 } })
    .toColourspace("grey16")
    .tiff(options)
    .toBuffer();
}

export function npy(shape, values, fortran = "False") {
  const header = `{'descr': '<f4', 'fortran_order': ${fortran}, 'shape': (${shape.join(", ")}), }\n`;
  return Buffer.concat([
    latin("\x93NUMPY\x01\0"),
    words([header.length]),
    latin(header),
    bytesOf(new Float32Array(values)),
  ]);
}

export const binaryPgm = ({ width, height, values }) =>
  Buffer.concat([latin(`P5\n# counts\n${width} ${height}\n65535\n`), words(values).swap16()]);

export const textPgm = ({ width, height, values }) => latin(`P2 ${width} ${height} 65535\n${values.join(" ")}\n`);

const rowsOf = ({ width, height, values }) =>
  Array.from({ length: height }, (_, y) => Array.from<number>(values.slice(y * width, (y + 1) * width)));

export const csv = (image) =>
  latin(
    rowsOf(image)
      .map((row) => `${row.join(",")}\n`)
      .join(""),
  );

/** Grey values as an 8-bit BMP whose table runs backwards, perhaps run-length coded, or as a top-down 24-bit one. */
export function bmp(image, kind = "indexed") {
  const padded = (row) => Buffer.from([...row, ...Array(-row.length & 3).fill(0)]);
  const rows = {
    indexed: () =>
      rowsOf(image)
        .reverse()
        .map((row) => padded(row.map((grey) => 255 - grey))),
    runs: () =>
      rowsOf(image)
        .reverse()
        .map((row) =>
          Buffer.from([
            0,
            3,
            ...row.slice(0, 3).map((grey) => 255 - grey),
            0,
            ...row.slice(3).flatMap((grey) => [1, 255 - grey]),
            0,
            0,
          ]),
        ),
    direct: () => rowsOf(image).map((row) => padded(row.flatMap((grey) => [grey, grey, grey]))),
  }[kind]();
  const direct = kind === "direct";
  const table = Buffer.from(Array.from({ length: direct ? 0 : 1024 }, (_, i) => 255 - (i >> 2)));
  const header = struct(54, [
    [0, "text", "BM"],
    [10, "UInt32LE", 54 + table.length],
    [14, "UInt32LE", 40],
    [18, "Int32LE", image.width],
    [22, "Int32LE", direct ? -image.height : image.height],
    [28, "UInt16LE", direct ? 24 : 8],
    [30, "UInt32LE", Number(kind === "runs")],
  ]);
  return Buffer.concat([header, table, ...rows]);
}

/** Values from 0 to 255 painted in evenly spaced colours. */
export function falseColour({ width, height, values }, colours) {
  const data = Uint8Array.from({ length: 3 * values.length }, (_, i) => {
    const position = (values[Math.floor(i / 3)] / 255) * (colours.length - 1);
    const below = Math.min(Math.floor(position), colours.length - 2);
    const [from, to] = [colours[below][i % 3], colours[below + 1][i % 3]];
    return Math.round(from + (position - below) * (to - from));
  });
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export const RAINBOW = [
  [0, 0, 255],
  [0, 255, 255],
  [0, 255, 0],
  [255, 255, 0],
  [255, 0, 0],
];

/** A file of each kind from an image of 16-bit counts, with the value that a count should be read as. */
export async function sampleFiles(counts) {
  const same = (count) => count;
  const top = (count) => count >> 7;
  const grey = { ...counts, values: counts.values.map(top) };
  const { r1, r2, b, f, o } = PLANCK;
  const planck = (count) => b / Math.log(r1 / (r2 * (count + o)) + f) - 273.15;
  const files = [
    ["16-bit PNG", await png16(counts), "counts", same],
    ["8-bit PNG", await greyPicture(grey).png().toBuffer(), "grey", top],
    ["grey JPEG", await greyPicture(grey).jpeg({ quality: 95 }).toBuffer(), "grey", top, 8],
    ["8-bit BMP", bmp(grey), "grey", top],
    ["run-length BMP", bmp(grey, "runs"), "grey", top],
    ["24-bit BMP", bmp(grey, "direct"), "grey", top],
    ["false-colour PNG", await falseColour(grey, RAINBOW).png().toBuffer(), "palette", top, 1],
    ["LZW TIFF", await tiff16(counts, { compression: "lzw" }), "counts", same],
    ["Zstandard TIFF", zstdTiff(counts), "counts", same],
    ["PackBits TIFF", await tiff16(counts, { compression: "packbits", predictor: "none" }), "counts", same],
    [
      "tiled TIFF",
      await tiff16(counts, { compression: "deflate", tile: true, tileWidth: 16, tileHeight: 16 }),
      "counts",
      same,
    ],
    ["big-endian TIFF stack", tiffStack([counts, counts]), "counts", same],
    ["NumPy", npy([counts.height, counts.width], counts.values), "unstated", same],
    ["binary PGM", binaryPgm(counts), "counts", same],
    ["text PGM", textPgm(counts), "counts", same],
    ["CSV", csv(counts), "unstated", same],
    ["FLIR JPEG", await flirJpeg(counts, { asPng: true }), "celsius", planck],
    ["FLIR FFF", await fff(counts, { order: "BE", asPng: true }), "celsius", planck],
    ["FLIR SEQ", Buffer.concat([await fff(counts), await fff(counts, { order: "BE" })]), "celsius", planck],
    ["DJI JPEG", await djiJpeg(counts), "counts", same],
    ["InfiRay JPEG", await infiRayJpeg(counts), "celsius", (count) => count / 64 - 273.15],
    ["IRG", irg(counts), "celsius", (count) => count / 16 - 273.15],
    ["HTI JPEG", await htiJpeg(counts), "celsius", (count) => count / 10],
  ];
  return files.map(([name, bytes, unit, valueOf, tolerance = 0.001]) => ({ name, bytes, unit, valueOf, tolerance }));
}

/** A warm hill on a noisy slope, in counts below 32,768. */
export function hillCounts(width, height) {
  const values = Float32Array.from({ length: width * height }, (_, i) => {
    const [x, y] = [(i % width) / width, Math.floor(i / width) / height];
    return Math.round(8000 + 2000 * x + 21_000 * Math.exp(-20 * ((x - 0.4) ** 2 + (y - 0.6) ** 2))) + ((i * i) % 31);
  });
  return { width, height, values };
}
