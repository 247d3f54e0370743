import { NotThermal } from "../core/errors.ts";
import { checkFrameSize, type Frame } from "../core/frame.ts";
import type { ByteSource, Format } from "./format.ts";
import { pictureFrame } from "./picture.ts";
import { checkFrameCount, cutShort, damaged, hasText, readRange, unsupported } from "./reading.ts";
import { readSamples, type SampleType, unitOf } from "./samples.ts";

interface Header {
  type: SampleType;
  shape: number[];
  /** The first index varies fastest. */
  fortran: boolean;
  start: number;
}

async function readHeader(source: ByteSource): Promise<Header> {
  const head = await readRange(source, 0, 12);
  const [at, length] = head[6] === 1 ? [10, head.readUInt16LE(8)] : [12, head.readUInt32LE(8)];
  const text = (await readRange(source, at, Math.min(length, 4096))).toString("latin1");
  const shape = /'shape':\s*\(([\d\s,L]*)\)/.exec(text);
  if (!shape) throw damaged("its NumPy header gives no shape");
  const [, order, kind, bytes] = /'descr':\s*'([<>|=])([uifb])([1248])'/.exec(text) ?? [];
  if (!kind) throw unsupported("a NumPy array of something other than plain numbers");
  return {
    type: { kind: kind === "b" ? "u" : kind, bytes: Number(bytes), littleEndian: order !== ">" },
    shape: (shape[1].match(/\d+/g) ?? []).map(Number),
    fortran: /'fortran_order':\s*True/.test(text),
    start: at + length,
  };
}

/** Frames, rows, columns and channels. A last axis too short for a frame's width holds channels. */
function axesOf({ shape, type }: Header): number[] {
  const last = shape[shape.length - 1];
  const hasChannels =
    shape.length > 2 &&
    last >= 1 &&
    last <= 4 &&
    (last === 1 || unitOf(type) === "grey" || shape[shape.length - 2] > 4);
  const axes = hasChannels ? shape : [...shape, 1];
  if (axes.length === 3) return [1, ...axes];
  if (axes.length === 4) return axes;
  throw new NotThermal("not-a-grid", `it is an array of shape (${shape.join(", ")}), not a grid or a stack of grids`);
}

/** One frame's samples, row by row. In Fortran order the frames are interleaved, so all must be read. */
async function frameSamples(source: ByteSource, header: Header, index: number): Promise<ArrayLike<number>> {
  const { type, start, fortran } = header;
  const [frames, height, width, channels] = axesOf(header);
  const count = width * height * channels;
  const length = count * type.bytes;
  if (!fortran) return readSamples(await readRange(source, start + index * length, length), type);
  const all = readSamples(await readRange(source, start, frames * length), type);
  return new Float32Array(count).map((_, i) => {
    const pixel = Math.floor(i / channels);
    return all[index + frames * (Math.floor(pixel / width) + height * ((pixel % width) + width * (i % channels)))];
  });
}

/** Measurements saved as colour repeat in each channel. Channels that differ have no one value. */
function firstChannel(samples: Float32Array, channels: number): Float32Array {
  if (channels === 1) return samples;
  if (samples.some((sample, i) => i % channels < 3 && !Object.is(sample, samples[i - (i % channels)]))) {
    throw unsupported(`an array of ${channels} different channels that is no 8-bit picture`);
  }
  return samples.filter((_, i) => i % channels === 0);
}

export const npy: Format = {
  matches: (head) => hasText(head, "\x93NUMPY"),
  async open(source, settings) {
    const header = await readHeader(source);
    const [frameCount, height, width, channels] = axesOf(header);
    checkFrameSize(width, height);
    checkFrameCount(frameCount);
    if (frameCount === 0) throw damaged("it holds no frames");
    // The frames before a cut are still read, but a header that promises far more is not believed.
    const stored = (source.size - header.start) / (width * height * channels * header.type.bytes);
    if (frameCount > 2 * stored) throw cutShort();
    const unit = unitOf(header.type);

    async function read(index: number): Promise<Frame> {
      const samples = await frameSamples(source, header, index);
      if (unit === "grey") return pictureFrame({ width, height, channels, data: new Uint8Array(samples) }, settings);
      return { width, height, unit, values: firstChannel(new Float32Array(samples), channels) };
    }
    return { format: "npy", frameCount, read };
  },
};
