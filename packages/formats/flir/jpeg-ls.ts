import { createRequire } from "node:module";
import { damaged } from "../reading.ts";

interface Decoder {
  getEncodedBuffer(length: number): Uint8Array;
  decode(): void;
  getDecodedBuffer(): Uint8Array;
  delete(): void;
}

let charls: Promise<{ JpegLSDecoder: new () => Decoder }> | undefined;

/** Little-endian samples. The library finds its WebAssembly beside itself, so it is kept out of the bundle. */
export async function decodeJpegLs(encoded: Buffer): Promise<Buffer> {
  charls ??= createRequire(import.meta.url)("@cornerstonejs/codec-charls/decodewasmjs")();
  const decoder = new (await (charls as NonNullable<typeof charls>)).JpegLSDecoder();
  try {
    decoder.getEncodedBuffer(encoded.length).set(encoded);
    decoder.decode();
    return Buffer.from(decoder.getDecodedBuffer());
  } catch {
    // What it throws is an address in its own memory.
    throw damaged("its JPEG-LS counts cannot be decoded");
  } finally {
    decoder.delete();
  }
}
