// sharp refuses 12- and 64-bit samples and changes signed and half-float ones; geotiff misreads big-endian differences.
import { unsupported } from "../reading.ts";
import { nativeCopy, packedSample, readSamples, type SampleType } from "../samples.ts";

const [DIFFERENCES, FLOAT_DIFFERENCES] = [2, 3];

/** How each row of a strip or tile is stored. */
export interface Coding {
  type: SampleType;
  predictor: number;
  width: number;
  /** Samples in each pixel of a block. */
  channels: number;
}

export function rowBytesOf({ type, width, channels }: Coding): number {
  return Math.ceil(width * channels * type.bytes);
}

/** In place: each value becomes the running sum along its row, wrapping round as the array's type does. */
function accumulate(values: Uint8Array | Uint16Array | Uint32Array, rowLength: number, step: number): void {
  for (let row = 0; row < values.length; row += rowLength) {
    for (let i = row + step; i < row + rowLength; i++) values[i] += values[i - step];
  }
}

function undoDifferences(bytes: Uint8Array, { type, width, channels }: Coding): ArrayLike<number> {
  const Words = [Uint8Array, Uint16Array, Uint32Array].find((each) => each.BYTES_PER_ELEMENT === type.bytes);
  if (!Words) throw unsupported("a TIFF of 64-bit differences");
  const buffer = nativeCopy(bytes, type);
  accumulate(new Words(buffer), width * channels, channels);
  return readSamples(new Uint8Array(buffer), { ...type, littleEndian: true });
}

/** Each row holds all its samples' highest bytes, then their next highest and so on, as differences. */
function undoFloatDifferences(planes: Uint8Array, { type, width, channels }: Coding): ArrayLike<number> {
  const count = width * channels;
  accumulate(planes, count * type.bytes, channels);
  const joined = new Uint8Array(planes.length);
  for (let row = 0, to = 0; row < planes.length; row += count * type.bytes) {
    for (let i = 0; i < count; i++) {
      for (let plane = 0; plane < type.bytes; plane++) joined[to++] = planes[row + plane * count + i];
    }
  }
  return readSamples(joined, { ...type, littleEndian: false });
}

/** Such as 12 or 14 bits a sample, with each row padded to a whole byte. */
function unpack(bytes: Uint8Array, coding: Coding): Uint16Array {
  const [count, rowBytes] = [coding.width * coding.channels, rowBytesOf(coding)];
  return new Uint16Array((bytes.length / rowBytes) * count).map((_, i) =>
    packedSample(bytes, Math.floor(i / count) * rowBytes, i % count, 8 * coding.type.bytes),
  );
}

/** The samples in decompressed rows, whose bytes may be overwritten. */
export function samplesOfRows(bytes: Uint8Array, coding: Coding): ArrayLike<number> {
  const { type, predictor } = coding;
  if (type.kind === "u" && type.bytes > 1 && type.bytes < 2) return unpack(bytes, coding);
  if (predictor === DIFFERENCES) return undoDifferences(bytes, coding);
  if (predictor === FLOAT_DIFFERENCES) return undoFloatDifferences(bytes, coding);
  return readSamples(bytes, type);
}
