import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runLocally } from "../infra/local/run.ts";
import { LocalStack } from "../infra/local/stack.ts";
import { PassingFailure } from "../packages/core/errors.ts";
import { METHOD_NAMES } from "../packages/core/methods/index.ts";
import { extractAll } from "../packages/library/extract-all.ts";
import { FolderStorage } from "../packages/pipeline/storage/folder.ts";
import { requireJson } from "../packages/pipeline/storage/json.ts";
import { readJson, scratchFolder } from "./support/cli.ts";
import { folderOf } from "./support/folders.ts";
import { discFrame, png16 } from "./support/frames.ts";
import { contents, disc, discs, killer, mixedFiles, named, QUICK, sequence } from "./support/machines.ts";

async function byCommand(input, settings = QUICK) {
  const out = scratchFolder();
  await extractAll([input], { out, settings, jobs: 1 });
  return contents(out);
}

async function byMachine(input, { out = scratchFolder(), settings = QUICK, batchFrames, around } = {}) {
  const onStack = (stack) => around && (stack.around = around);
  const run = await runLocally(input, { out, settings: { ...settings, cloud: { batchFrames } }, onStack });
  return { ...run, out, files: await contents(out) };
}

const numbered = async (count) =>
  Object.fromEntries(await Promise.all(discs(count).map(async (frame, i) => [`${i}.png`, await png16(frame)])));

test.each([1, 2, 250])(
  "batches of %i give what extract gives, and a second run redoes nothing",
  async (batchFrames) => {
    const input = folderOf(await mixedFiles());
    const { files, summary, failures, out } = await byMachine(input, { batchFrames });
    expect(files).toEqual(await byCommand(input));
    expect(summary).toMatchObject({ frames: { ok: 10, empty: 1, failed: 1, unchanged: 0 }, ignored: 1 });
    expect(failures.map(({ name }) => name)).toEqual(["bad.png"]);
    expect(readdirSync(out).filter((name) => name.startsWith("."))).toEqual([]);
    expect((await byMachine(input, { out })).summary).toMatchObject({ frames: { unchanged: 12 }, newlyFailed: 0 });
  },
);

test("every method's data survives the packs", async () => {
  const frame = await png16(discFrame({ width: 48, height: 40, x: 24, y: 20, radius: 9 }));
  const input = folderOf(Object.fromEntries(METHOD_NAMES.map((method) => [`${method}/a.png`, frame])));
  const sceneFor = (method) => (method === "contact" ? "trace" : "object");
  const overrides = Object.fromEntries(
    METHOD_NAMES.map((method) => [`${method}/`, { method, scene: sceneFor(method) }]),
  );
  const { files, summary } = await byMachine(input, { settings: { overrides } });
  expect(summary.frames.failed).toBe(0);
  expect(files).toEqual(await byCommand(input, { overrides }));
});

test("a recording that is replaced by a shorter one keeps none of its old frames", async () => {
  const input = folderOf({ "clip.seq": await sequence(discs(5)) });
  const { out } = await byMachine(input, { batchFrames: 2 });
  writeFileSync(join(input, "clip.seq"), await sequence([disc(7), disc(8)]));
  expect((await byMachine(input, { out, batchFrames: 2 })).files).toEqual(await byCommand(input));
});

test("a frame that kills its function fails alone, in a folder and in a recording", async () => {
  const input = folderOf({ ...(await numbered(12)), "clip.seq": await sequence(discs(4)) });
  const isFatal = ({ entry, fatal, kind, first, count }) =>
    !fatal && (entry.name === "5.png" || (kind === "range" && first <= 3 && 3 < first + count));
  const { summary, files } = await byMachine(input, {
    async around(name, event, call) {
      const work = new FolderStorage(process.env.HEATMASK_WORK);
      if (name === "split" && (await requireJson(work, `batches/${event.id}`)).items.some(isFatal)) {
        throw named("Runtime.OutOfMemory");
      }
      return call();
    },
  });
  expect(summary.frames).toMatchObject({ ok: 14, failed: 2 });
  for (const name of ["5.png.json", "clip.seq.000003.json"]) {
    expect(files[name].error).toMatchObject({ code: "crashed", passing: true });
  }
  expect(files["clip.seq.json"].recording).toMatchObject({ frames: 4, ok: 3, failed: 1 });
});

test("an outage does not cut batches up, and lists what it left undone", async () => {
  const batches = new Set();
  const { failures, files } = await byMachine(folderOf(await numbered(4)), {
    around: (name, { id }, call) =>
      name === "solve" && batches.add(id) ? Promise.reject(named("StorageError")) : call(),
  });
  expect(batches.size).toBe(2);
  expect(failures.map(({ error }) => error.code)).toEqual(Array(4).fill("unfinished"));
  expect(files).toEqual({});
});

test("a source that is overwritten or deleted on the way ends as it is now", async () => {
  const input = folderOf({ ...(await numbered(3)), "clip.seq": await sequence(discs(3)) });
  const [frame, clip] = [await png16(disc(9)), await sequence([disc(5), disc(6)])];
  const changes = {
    split: () => rmSync(join(input, "2.png")),
    solve: () => [writeFileSync(join(input, "0.png"), frame), writeFileSync(join(input, "clip.seq"), clip)],
  };
  const { files, summary } = await byMachine(input, {
    around(name, _, call) {
      changes[name]?.();
      delete changes[name];
      return call();
    },
  });
  expect(files).toEqual(await byCommand(input));
  expect(summary).toMatchObject({ frames: { ok: 4, failed: 0 }, ignored: 1 });
});

test("a source that cannot be read for now keeps its good result", async () => {
  const input = folderOf(await numbered(1));
  const before = await byMachine(input);
  const real = FolderStorage.prototype.read; // oxlint-disable-line typescript/unbound-method
  const spy = vi.spyOn(FolderStorage.prototype, "read").mockImplementation(function (name, options) {
    return name === "0.png"
      ? Promise.reject(new PassingFailure("archived", "in Glacier"))
      : real.call(this, name, options);
  });
  onTestFinished(() => spy.mockRestore());
  const { files, failures } = await byMachine(input, { out: before.out, settings: { ...QUICK, seed: 1 } });
  expect(failures).toMatchObject([{ error: { code: "archived" } }]);
  expect(files).toEqual(before.files);
});

test("a function that is killed at any write leaves the result of a clean run", async () => {
  const input = folderOf(await numbered(1));
  const clean = await byCommand(input);
  const { plan, around } = killer(FolderStorage);
  do {
    Object.assign(plan, { at: plan.at + 1, moments: 0 });
    const { files, summary } = await byMachine(input, { around });
    expect(files).toEqual(clean);
    expect(summary.frames.ok).toBe(1);
  } while (plan.moments > plan.at);
  expect(new Set(plan.killed)).toEqual(new Set(["plan", "split", "features", "solve", "finish", "tally"]));
});

/** A listing of any length, whose batches end at once as `report` says. */
async function pretendRun(keys, cloud, report, around = (_, __, call) => call()) {
  const work = new FolderStorage(scratchFolder());
  const list = vi.spyOn(FolderStorage.prototype, "list").mockImplementation(async function* ({ after }) {
    for (let i = after ? Number.parseInt(after) + 1 : 0; i < keys; i++) yield { name: `${i}.png`, size: 1, stamp: "" };
  });
  onTestFinished(() => list.mockRestore());
  const places = { archive: { source: scratchFolder(), out: scratchFolder() } };
  const stack = await LocalStack.deploy(work, { settings: { ...QUICK, cloud }, places });
  stack.around = async (name, event, call) => {
    if (name === "plan" || name === "tally") return around(name, event, call);
    if (name !== "finish") return event;
    const { items } = await requireJson(work, `batches/${event.id}`);
    const counts = { ok: 0, empty: 0, failed: 0, skipped: 0, [report]: 1 };
    const ended = items.map(({ entry }) => ({ entry, outcome: { status: report, counts } }));
    await work.write(`reports/${event.id}`, JSON.stringify({ ended, deferred: [], gone: [] }));
    return null;
  };
  const { error } = await stack.runBulk("first", { from: "archive" });
  return { error, summary: readJson(work.place, "runs/first/summary.json") };
}

test("a run stops after its first page when too many frames fail", async () => {
  const { error, summary } = await pretendRun(1e7, { batchFrames: 1000 }, "failed");
  expect(error.name).toBe("TooManyFailures");
  expect(summary).toMatchObject({ state: "stopped", frames: { failed: 5000 } });
});

test("a long run goes on in a new execution, and counts each key once", async () => {
  const lateInHistory = async (name, event, call) => {
    const ledger = join(process.env.HEATMASK_WORK, `ledgers/${event.ledger}`);
    const content = name === "tally" && readJson(ledger);
    if (content?.summary?.rounds === 0)
      writeFileSync(ledger, JSON.stringify({ ...content, summary: { ...content.summary, rounds: 499 } }));
    return call();
  };
  const { summary } = await pretendRun(12_345, { batchFrames: 1000 }, "ok", lateInHistory);
  expect(summary).toMatchObject({ state: "finished", rounds: 501, frames: { ok: 12_345 } });
  expect(summary.execution).not.toMatch(/:first$/);
});
