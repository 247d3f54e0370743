import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import pMap from "p-map";
import { UsageError } from "../core/errors.ts";
import { isInputName } from "./names.ts";
import { isS3, openStorage } from "./storage/index.ts";
import type { Entry, Storage } from "./storage/storage.ts";

/** What a user names as input: a whole place, or one file in it. */
export interface Input {
  storage: Storage;
  file?: Entry;
}

export async function openInput(input: string): Promise<Input> {
  if (isS3(input)) {
    const [, parent, name] = /^(s3:\/\/.+\/)([^/]+)$/s.exec(input) ?? [];
    const storage = name ? await openStorage(parent) : undefined;
    const file = await storage?.stat(name);
    return storage && file ? { storage, file } : { storage: await openStorage(input) };
  }
  if (!existsSync(input)) throw new UsageError(`${input}: no such file or folder`);
  if (statSync(input).isDirectory()) return { storage: await openStorage(input) };
  const storage = await openStorage(dirname(input));
  const file = await storage.stat(basename(input));
  if (!file) throw new UsageError(`${input}: neither a file nor a folder`);
  return { storage, file };
}

/** A place in a form that can be compared by prefix. */
function comparable({ place }: Storage): string {
  return isS3(place) ? place : `${existsSync(place) ? realpathSync(place) : place}/`.replaceAll(sep, "/");
}

/** Tells whether a name in the source is work. An output place inside the source never is. */
export function workFilter(source: Storage, out?: Storage): (name: string) => boolean {
  const [from, to] = [comparable(source), out ? comparable(out) : ""];
  if (from === to) return (name) => isInputName(name) && name !== "targets.csv";
  const inner = to.startsWith(from) ? to.slice(from.length) : undefined;
  return (name) => isInputName(name) && !(inner !== undefined && name.startsWith(inner));
}

/** The files to work on. A file named outright is always one. */
export async function* listInput(
  { storage, file }: Input,
  out?: Storage,
  onIgnored?: () => void,
): AsyncIterable<Entry> {
  if (file) return yield file;
  const isWork = workFilter(storage, out);
  for await (const entry of storage.list()) {
    if (isWork(entry.name)) yield entry;
    else onIgnored?.();
  }
}

/** Refuses inputs that would write the same output. Names within one input differ already. */
async function refuseCollisions(inputs: Input[], out: Storage): Promise<void> {
  if (inputs.length < 2) return;
  const owners = new Map<string, string>();
  for (const input of inputs) {
    for await (const { name } of listInput(input, out)) {
      const owner = owners.get(name);
      if (owner !== undefined) {
        throw new UsageError(`${name} is in both ${owner} and ${input.storage.place}, and their results would collide`);
      }
      owners.set(name, input.storage.place);
    }
  }
}

/** Opens inputs that will write to one place, unless two of them would write the same output. */
export async function openInputs(names: string[], out: Storage): Promise<Input[]> {
  const inputs = await pMap(names, openInput, { concurrency: 8 });
  await refuseCollisions(inputs, out);
  return inputs;
}
