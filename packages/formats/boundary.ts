import { InputError, messageOf } from "../core/errors.ts";
import type { ByteSource } from "./format.ts";
import { cutShort, damaged } from "./reading.ts";

/** Carries a source's own error through a parser, so that it is not blamed on the file. */
class SourceFailure extends Error {}

export function markingFailures(source: ByteSource): ByteSource {
  return {
    size: source.size,
    read: (offset, length) =>
      source.read(offset, length).catch((cause: unknown) => {
        throw new SourceFailure("the source failed", { cause });
      }),
  };
}

const MACHINE_FAULT = /allocation failed|out of memory|cannot find (module|package)/i;
const EARLY_END = /premature end|end of stream|unexpected end|truncated|not enough data/i;

function explain(error: unknown): unknown {
  if (error instanceof SourceFailure) return error.cause;
  const message = messageOf(error);
  if (error instanceof InputError || MACHINE_FAULT.test(message)) return error;
  if (EARLY_END.test(message)) return cutShort();
  if (error instanceof RangeError) return damaged("a header is incomplete, or points outside its data");
  // The decoder's own words vary from run to run, and a result must not.
  return damaged("its pixels cannot be decoded");
}

/** The one place where whatever a parser or a decoding library throws becomes an InputError. */
export async function inPlainWords<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw explain(error);
  }
}
