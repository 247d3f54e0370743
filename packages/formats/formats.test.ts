import sharp from "sharp";
import { describe, expect, test } from "vitest";
import {
  bmp,
  falseColour,
  fff,
  flirJpeg,
  greyPicture,
  hillCounts,
  irg,
  npy,
  PLANCK,
  RAINBOW,
  sampleFiles,
  tiff16,
  tiffStack,
} from "../../test/support/camera-files.ts";
import { imageOf, png16 } from "../../test/support/frames.ts";
import { InputError } from "../core/errors.ts";
import { seededRandom } from "../core/numeric/random.ts";
import { bytesSource } from "./format.ts";
import { openFile } from "./index.ts";
import { inputSettings } from "./settings.ts";

const open = (bytes, settings = {}, name = "sample.png") =>
  openFile(bytesSource(bytes), name, inputSettings.parse(settings));
const read = async (bytes, settings?, name?) => (await open(bytes, settings, name)).read(0);
const worstError = (values, truth) =>
  values.reduce((worst, value, i) => Math.max(worst, Math.abs(value - truth[i])), 0);

const counts = hillCounts(37, 22);

describe.each(await sampleFiles(counts))("$name", ({ bytes, unit, valueOf, tolerance }) => {
  const truth = Array.from(counts.values, valueOf);

  test("is read by content, with the values that were written", async () => {
    const file = await open(bytes);
    const frame = await file.read(file.frameCount - 1);
    expect(frame).toMatchObject({ width: 37, height: 22, unit });
    expect(worstError(frame.values, truth)).toBeLessThanOrEqual(tolerance);
  });

  test("gives a frame or a named error, however it is cut or changed", async () => {
    const random = seededRandom(bytes.length);
    const below = (limit) => random.index(limit);
    for (let round = 0; round < 80; round++) {
      const changed = Buffer.from(round % 4 === 0 ? bytes.subarray(0, below(bytes.length)) : bytes);
      for (let n = round % 4; n > 0; n--) {
        const at = [below(200), bytes.length - 1 - below(200), below(bytes.length)][below(3)];
        changed[at] = [0, 255, below(256)][below(3)];
      }
      const outcome = await read(changed).catch((error) => error);
      if (outcome instanceof InputError) expect(outcome.message).not.toMatch(/undefined|is not a function/);
      else
        expect(outcome.values.filter((value) => Math.abs(value) !== Infinity).length).toBe(
          outcome.width * outcome.height,
        );
    }
  });

  test("lets its source's own error through", async () => {
    const outage = new RangeError("the bucket is away");
    let reads = 0;
    const source = {
      size: bytes.length,
      read: async (offset, length) => (reads++ ? Promise.reject(outage) : bytes.subarray(offset, offset + length)),
    };
    await expect(openFile(source, "a.png", inputSettings.parse({})).then((file) => file.read(0))).rejects.toBe(outage);
  });
});

describe("bad files", () => {
  test("a cut picture fails, and is not decoded in part", async () => {
    const grey = imageOf(64, 64, (x, y) => (x * y) % 256);
    for (const bytes of [
      await png16(counts),
      await greyPicture(grey).jpeg().toBuffer(),
      bmp(grey),
      bmp(grey, "runs"),
      irg(counts),
      await fff(counts),
    ]) {
      await expect(read(bytes.subarray(0, 0.8 * bytes.length))).rejects.toMatchObject({
        code: "corrupt",
        status: "failed",
      });
    }
  });

  test("a size over the limit is refused from the header", async () => {
    const png = await png16(counts);
    png.writeUInt32BE(9_000_000, 16);
    for (const bytes of [
      png,
      npy([9000, 9000], []),
      Buffer.from("P5 9000 9000 255\n"),
      tiffStack([{ ...counts, height: 9e6 }]),
    ]) {
      await expect(read(bytes)).rejects.toMatchObject({ code: "too-large" });
    }
  });

  test("the name decides between failed and skipped", async () => {
    const prose = Buffer.from('Shot on 3 May, 2024, with the "long lens.\nSee 1, 2 and 3.\n');
    await expect(read(prose, {}, "a.png")).rejects.toMatchObject({ status: "failed", code: "not-an-image" });
    await expect(read(prose, {}, "README.txt")).rejects.toMatchObject({ status: "skipped" });
  });
});

describe("FLIR", () => {
  const signal = (celsius) => PLANCK.r1 / (PLANCK.r2 * (Math.exp(PLANCK.b / (celsius + 273.15)) - PLANCK.f)) - PLANCK.o;

  test("takes away what a grey body reflects and what air and a window add", async () => {
    const root = Math.sqrt(0.5 * Math.exp(1.5587 + 1.3878 - 0.111264 + 0.0054764));
    const air = 1.9 * Math.exp(-10 * (0.006569 - 0.002276 * root)) - 0.9 * Math.exp(-10 * (0.01262 - 0.00667 * root));
    const seen = 0.9 * (air * (0.8 * signal(60) + 0.2 * signal(35)) + (1 - air) * signal(20)) + 0.1 * signal(20);
    const bytes = await flirJpeg(
      imageOf(2, 2, () => Math.round(seen)),
      { distance: 100 },
    );
    const frame = await read(bytes, { emissivity: 0.8, reflected: 35, window: 0.9 });
    expect(frame.values[0]).toBeCloseTo(60, 1);
    expect(frame.capture).toMatchObject({
      camera: "Test 1",
      time: "2023-11-14T23:43:20+01:30",
      gps: { lat: -12.5, lon: 30.25 },
    });
  });

  test("refuses an impossible calibration, unless a setting replaces it", async () => {
    await expect(read(await fff(counts, { r1: 0 }))).rejects.toMatchObject({ code: "calibration" });
    const bytes = await fff(counts, { emissivity: 0 });
    await expect(read(bytes)).rejects.toThrow("input.emissivity");
    expect((await read(bytes, { emissivity: 1 })).unit).toBe("celsius");
  });

  test("reads one frame of a long recording with a few small reads, and its extents are recordings", async () => {
    const block = await fff(hillCounts(80, 60));
    const bytes = Buffer.concat(Array(500).fill(block));
    let total = 0;
    const source = {
      size: bytes.length,
      read: async (offset, length) => {
        total += length;
        return bytes.subarray(offset, offset + length);
      },
    };
    const file = await openFile(source, "a.seq", inputSettings.parse({}));
    await file.read(321);
    expect([file.frameCount, total < 5 * block.length]).toEqual([500, true]);
    const { offset, length } = file.extent(490, 10);
    expect((await open(bytes.subarray(offset, offset + length))).frameCount).toBe(10);
  });

  test("a damaged or cut frame fails alone", async () => {
    const block = await fff(counts);
    const file = await open(Buffer.concat([block, Buffer.alloc(block.length, 7), block, block.subarray(0, 1500)]));
    const outcomes = await Promise.allSettled([0, 1, 2, 3].map((index) => file.read(index)));
    expect(outcomes.map(({ status }) => status === "fulfilled")).toEqual([true, false, true, false]);
    expect(file.frameCount).toBe(4);
  });
});

describe("plain numbers", () => {
  test("become degrees only by a setting", async () => {
    const png = await png16(imageOf(2, 2, () => 30_315));
    expect((await read(png, { unit: "kelvin" })).unit).toBe("counts");
    expect((await read(png, { camera: "lepton" })).values[0]).toBeCloseTo(30, 4);
    expect((await read(png, { scale: 0.001, offset: 181.685, unit: "fahrenheit" })).values[0]).toBeCloseTo(100, 4);
    expect((await read(npy([1, 2], [300, Infinity]), { unit: "kelvin" })).values).toEqual(
      Float32Array.of(26.85, Number.NaN),
    );
    expect((await read(bmp(imageOf(2, 2, () => 51)), { low: 10, high: 60 })).values[0]).toBeCloseTo(20, 4);
  });

  test("a Fortran-order stack is put back in rows", async () => {
    const file = await open(npy([2, 2, 3], [0, 6, 3, 9, 1, 7, 4, 10, 2, 8, 5, 11], "True"));
    expect([...(await file.read(1)).values]).toEqual([6, 7, 8, 9, 10, 11]);
  });

  test("a NumPy channel axis is not taken for the width", async () => {
    const values = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
    const repeated = values.flatMap((value) => [value, value, value]);
    expect(await read(npy([2, 5, 3], repeated))).toMatchObject({ width: 5, values: new Float32Array(values) });
    await expect(read(npy([2, 5, 3], repeated.with(1, 99)))).rejects.toMatchObject({ code: "unsupported" });
  });

  test("LZW long enough to fill its table agrees with libtiff's input", async () => {
    const large = hillCounts(300, 200);
    expect(worstError((await read(await tiff16(large, { compression: "lzw" }))).values, large.values)).toBe(0);
  });
});

describe("transparent pixels are missing", () => {
  const truth = Float32Array.of(Number.NaN, 90);

  test("in a PNG of grey and alpha", async () => {
    const picture = sharp(Uint8Array.of(40, 0, 90, 255), { raw: { width: 2, height: 1, channels: 2 } });
    expect((await read(await picture.toColourspace("b-w").png().toBuffer())).values).toEqual(truth);
  });

  test("in a BMP with an alpha mask, unless it is unused", async () => {
    const file = (opacity) => {
      const header = [70, 56, 2, 1, 1 + (32 << 16), 3, 0, 0, 0, 0, 0, 0xff0000, 0xff00, 0xff, 0xff000000];
      const { buffer } = Uint32Array.of(...header, 0x282828, (opacity << 24) | 0x5a5a5a);
      return Buffer.concat([Buffer.from("BM".padEnd(10, "\0")), Buffer.from(buffer)]);
    };
    expect((await read(file(255))).values).toEqual(truth);
    expect((await read(file(0))).values).toEqual(Float32Array.of(40, 90));
  });
});

describe("colour pictures", () => {
  const hill = hillCounts(160, 120);
  const shades = { ...hill, values: hill.values.map((count) => Math.min(Math.round((count - 8000) / 86), 255)) };
  const ODD = [
    [255, 0, 255],
    [0, 0, 255],
    [0, 255, 255],
    [0, 140, 0],
    [255, 255, 0],
    [200, 0, 0],
  ];

  test("an unknown palette is refused, unless it is given", async () => {
    const bytes = await falseColour(shades, ODD).png().toBuffer();
    await expect(read(bytes)).rejects.toMatchObject({ code: "palette", status: "failed" });
    const palette = ODD.map((colour) => Buffer.from(colour).toString("hex"));
    expect(worstError((await read(bytes, { palette })).values, shades.values)).toBeLessThanOrEqual(2);
  });

  test.each([
    ["its own", ODD],
    ["a reversed", RAINBOW.toReversed()],
  ])("a scale bar gives %s palette, and it and the text have no value", async (_, colours) => {
    const inBar = (x, y) => x >= 145 && x < 153 && y >= 15 && y <= 105;
    const scene = imageOf(160, 120, (x, y) => (inBar(x, y) ? ((105 - y) * 255) / 90 : shades.values[y * 160 + x]));
    const ink = '<path d="M6.5 4v9h6M18.5 4v9h6M30.5 4v9h6"/><rect x="144.5" y="14.5" width="9" height="92"/>';
    const input = Buffer.from(`<svg width="160" height="120"><g fill="none" stroke="#fff">${ink}</g></svg>`);
    const { values } = await read(await falseColour(scene, colours).composite([{ input }]).png().toBuffer());
    expect([values[60 * 160 + 148], values[8 * 160 + 18]]).toEqual([Number.NaN, Number.NaN]);
    const row = (all) => all.subarray(72 * 160, 72 * 160 + 130);
    expect(worstError(row(values), row(shades.values))).toBeLessThan(8);
  });

  test("grey with its warmest range painted rises with warmth, though dark is warm", async () => {
    const fire = [240, 200, 160, 120, 80]
      .map((grey) => [grey, grey, grey])
      .concat([
        [250, 120, 0],
        [255, 220, 0],
      ]);
    const { values } = await read(await falseColour(shades, fire).png().toBuffer());
    const towardsPeak = [0, 25, 35, 50, 64].map((x) => values[72 * 160 + x]);
    expect(towardsPeak).toEqual([...new Set(towardsPeak)].sort((a, b) => a - b));
  });

  test("a tinted frame is grey, and a photo is skipped", async () => {
    expect(
      (
        await read(
          await falseColour(shades, [
            [0, 10, 25],
            [225, 240, 255],
          ])
            .png()
            .toBuffer(),
        )
      ).unit,
    ).toBe("grey");
    const random = seededRandom(1);
    const blotches = Uint8Array.from({ length: 192 }, () => 40 + 170 * random.uniform());
    const photo = await sharp(blotches, { raw: { width: 8, height: 8, channels: 3 } })
      .resize(96)
      .jpeg()
      .toBuffer();
    await expect(read(photo)).rejects.toMatchObject({ status: "skipped", code: "photo" });
  });

  test("EXIF gives the camera, the time with no invented zone, and a signed position", async () => {
    const bytes = await greyPicture(shades)
      .withExif({
        IFD0: { Make: "Acme", Model: "T1" },
        IFD2: { DateTimeOriginal: "2024:03:05 09:15:30" },
        IFD3: {
          GPSLatitudeRef: "N",
          GPSLatitude: "47/1 30/1 0/1",
          GPSLongitudeRef: "W",
          GPSLongitude: "21/1 15/1 0/1",
        },
      })
      .jpeg()
      .toBuffer();
    expect((await read(bytes)).capture).toEqual({
      camera: "Acme T1",
      time: "2024-03-05T09:15:30",
      gps: { lat: 47.5, lon: -21.25 },
    });
  });
});
