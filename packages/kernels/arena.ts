import { readFileSync } from "node:fs";

// The DOM's type library is the only one that declares WebAssembly, and it would hide mistakes everywhere else.
declare const WebAssembly: {
  Memory: new (limits: object) => { buffer: ArrayBufferLike; grow(pages: number): number };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

const PAGE = 65_536;
/** Kernels work four lanes at a time, and may read or write this far past an array's end. */
const SLACK = 64;

// Shared memory, because growing it leaves earlier views usable.
const memory = new WebAssembly.Memory({ initial: 1, maximum: 65_536, shared: true });
const module = new WebAssembly.Module(readFileSync(new URL("./kernels.wasm", import.meta.url)));
const instance = new WebAssembly.Instance(module, { env: { memory } });
let top = PAGE;
/** Each growth gives the same memory a new buffer object. */
let buffer = memory.buffer;
const made = new WeakSet([buffer]);

/** The compiled functions of `assembly/`. Each takes an array as the `byteOffset` of a view made here. */
export function kernels<Signatures>(): Signatures {
  return instance.exports as Signatures;
}

/** Runs synchronous work, then frees every array that it took from the kernels' memory. Copy out what must last. */
export function withScratch<T>(work: () => T): T {
  const mark = top;
  try {
    return work();
  } finally {
    top = mark;
  }
}

type ArrayType<T> = { new (buffer: ArrayBufferLike, offset: number, length: number): T; BYTES_PER_ELEMENT: number };

/** An array in the kernels' memory, holding whatever was there before. Call inside `withScratch`. */
export function scratch<T>(type: ArrayType<T>, length: number): T {
  const offset = top;
  top += Math.ceil((length * type.BYTES_PER_ELEMENT) / 16) * 16 + SLACK;
  const missing = top - buffer.byteLength;
  if (missing > 0) {
    memory.grow(Math.ceil(missing / PAGE));
    buffer = memory.buffer;
    made.add(buffer);
  }
  return new type(buffer, offset, length);
}

export function scratchFloats(length: number): Float32Array {
  return scratch<Float32Array>(Float32Array, length);
}

/** A copy of the values in the kernels' memory. */
export function resident(values: ArrayLike<number>): Float32Array {
  const copy = scratchFloats(values.length);
  copy.set(values);
  return copy;
}

/** The values themselves if they are in the kernels' memory already, and otherwise a copy there. */
export function ensureResident(values: Float32Array): Float32Array {
  return made.has(values.buffer) ? values : resident(values);
}

/**
 * Wraps a function in `withScratch`, once. Use it for one with hot loops: V8 drops the optimised code of a short-lived
 * closure at each full collection, and would compile the loops again and again.
 */
export function scratching<Given extends unknown[], T>(work: (...given: Given) => T): (...given: Given) => T {
  return (...given) => withScratch(() => work(...given));
}
