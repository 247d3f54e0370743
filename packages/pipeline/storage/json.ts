import type { Storage } from "./storage.ts";

/** Reads back what `writeJson` wrote. */
export async function readJson<T>(storage: Storage, name: string): Promise<T | undefined> {
  const found = await storage.read(name);
  return found && (JSON.parse(found.bytes.toString()) as T);
}

export async function requireJson<T>(storage: Storage, name: string): Promise<T> {
  const value = await readJson<T>(storage, name);
  if (value === undefined) throw new Error(`${name} is missing from ${storage.place}`);
  return value;
}

export function writeJson(storage: Storage, name: string, value: unknown): Promise<void> {
  return storage.write(name, `${JSON.stringify(value)}\n`);
}
