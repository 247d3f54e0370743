import { damaged } from "../reading.ts";

const [CLEAR, END, FIRST_FREE, MAX_CODES] = [256, 257, 258, 4096];

/**
 * TIFF's LZW, up to a known length. It is bounded by that length, so damaged data cannot make it loop or grow.
 * Every string in the table has been written before, so an entry is only a place in the output.
 */
export function decodeLzw(input: Uint8Array, length: number): Uint8Array {
  const output = new Uint8Array(length);
  const starts = new Uint32Array(MAX_CODES + 1);
  let [written, next, width, held, heldBits, at] = [0, FIRST_FREE, 9, 0, 0, 0];
  while (written < length) {
    for (; heldBits < width && at < input.length; heldBits += 8) held = (held << 8) | input[at++];
    if (heldBits < width) break;
    heldBits -= width;
    const code = (held >>> heldBits) & ((1 << width) - 1);
    if (code === END) break;
    if (code === CLEAR) {
      next = FIRST_FREE;
      width = 9;
      continue;
    }
    if (code >= next) throw damaged("its LZW data makes no sense");
    // Entry n is the string written for one code, and the first byte of the string after it.
    if (next <= MAX_CODES) starts[next++] = written;
    if (code < CLEAR) output[written++] = code;
    else
      for (let from = starts[code]; from <= starts[code + 1] && written < length; ) output[written++] = output[from++];
    if (next === 1 << width && width < 12) width++;
  }
  return output.subarray(0, written);
}
