import { AsyncLocalStorage } from "node:async_hooks";
import { onTestFinished, vi } from "vitest";
import { openStorage } from "../../packages/pipeline/storage/index.ts";
import { fff, tiffStack } from "./camera-files.ts";
import { discFrame, imageOf, png16 } from "./frames.ts";

export const QUICK = { scene: "object", method: "otsu" };

export const disc = (seed) => discFrame({ seed, x: 30 + 3 * (seed % 12) });
export const discs = (count) => Array.from({ length: count }, (_, seed) => disc(seed));
export const sequence = async (frames) => Buffer.concat(await Promise.all(frames.map((frame) => fff(frame))));

/** Frames of every ending, two recordings and a file that is none. */
export async function mixedFiles() {
  return {
    "a.png": await png16(disc(1)),
    "deep/b c+%é.png": await png16(disc(2)),
    "flat.png": await png16(imageOf(8, 8, () => 7)),
    "bad.png": "no image",
    "clip.seq": await sequence(discs(5)),
    "pages.tif": tiffStack(discs(3)),
    "notes.doc": "no frame",
  };
}

/** What a place holds, without hidden files. Results lose what only says where their source was kept. */
export async function contents(place) {
  const storage = await openStorage(place);
  const files = {};
  const whereabouts = (key, value) => (["place", "stamp", "version"].includes(key) ? undefined : value);
  for await (const { name } of storage.list()) {
    if (name.startsWith(".")) continue;
    const { bytes } = await storage.read(name);
    files[name] = name.endsWith(".json") ? JSON.parse(bytes.toString(), whereabouts) : bytes.toString("base64");
  }
  return files;
}

export const named = (name) => Object.assign(new Error(name), { name });

/**
 * Kills the function that reaches the chosen moment: each write or removal has one before it and one after.
 * A killed function does nothing more, and its caller gets the error that Lambda gives.
 */
export function killer(StorageClass) {
  const invocation = new AsyncLocalStorage();
  const plan = { at: -1, moments: 0, killed: [] as string[] };
  const pass = async () => {
    const own = invocation.getStore();
    if (own && !own.dead && plan.moments++ === plan.at) own.kill();
    if (own?.dead) await new Promise(() => {});
  };
  for (const method of ["write", "remove"]) {
    const real = StorageClass.prototype[method];
    // oxlint-disable-next-line typescript/no-misused-promises -- the method is async
    const spy = vi.spyOn(StorageClass.prototype, method).mockImplementation(async function (...args) {
      await pass();
      const done = real.apply(this, args);
      invocation.getStore()?.sent.push(done);
      await done;
      await pass();
    });
    onTestFinished(() => spy.mockRestore());
  }
  const around = (name, _, call) =>
    new Promise((resolve, reject) => {
      const own = { dead: false, sent: [] as Promise<void>[] };
      own.kill = () => {
        own.dead = true;
        plan.killed.push(name);
        void Promise.allSettled(own.sent).then(() => reject(named("Runtime.ExitError")));
      };
      invocation.run(own, call).then(resolve, reject);
    });
  return { plan, around };
}
