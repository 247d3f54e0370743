import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { watch } from "../packages/library/watch.ts";
import { sha256 } from "../packages/pipeline/hash.ts";
import { readJson, scratchFolder } from "./support/cli.ts";
import { folderOf } from "./support/folders.ts";
import { png16 } from "./support/frames.ts";
import { disc, QUICK } from "./support/machines.ts";

function watching(inputs, out, interval) {
  const heard = [];
  const stopper = new AbortController();
  const onOutcome = ({ name, status, unchanged }) => heard.push(`${name} ${unchanged ? "unchanged" : status}`);
  const onTrouble = (text) => heard.push(text);
  const ended = watch(inputs, {
    out,
    settings: QUICK,
    jobs: 1,
    interval,
    signal: stopper.signal,
    onOutcome,
    onTrouble,
  });
  return {
    hears: (line) => vi.waitFor(() => expect(heard).toContainEqual(line), { timeout: 30_000, interval: 10 }),
    stop: () => (stopper.abort(), ended.then(() => heard)),
  };
}

test("a watch waits for a file that is half written, and catches up after a restart", async () => {
  const [one, two] = [await png16(disc(1)), await png16(disc(2))];
  const input = folderOf({ "old.png": one });
  const out = join(input, "results");
  const first = watching([input], out, 300);
  await first.hears("old.png ok");
  writeFileSync(join(input, "slow.png"), two.subarray(0, 500));
  await sleep(800);
  appendFileSync(join(input, "slow.png"), two.subarray(500));
  await first.hears("slow.png ok");
  expect(await first.stop()).toEqual(["old.png ok", "slow.png ok"]);

  writeFileSync(join(input, "old.png"), two);
  const second = watching([input], out, 10);
  await second.hears("slow.png unchanged");
  writeFileSync(join(input, "bad.png"), "never an image");
  await second.hears("bad.png failed");
  expect(await second.stop()).toEqual(["old.png ok", "slow.png unchanged", "bad.png failed"]);
  expect(readJson(out, "old.png.json").source.sha256).toBe(sha256(two));
});

test("a name that turns up in a second input does not replace the first one's result", async () => {
  const one = await png16(disc(1));
  const [early, late, out] = [folderOf({ "a.png": one }), scratchFolder(), scratchFolder()];
  const watcher = watching([late, early], out, 10);
  await watcher.hears("a.png ok");
  writeFileSync(join(late, "a.png"), await png16(disc(2)));
  await watcher.hears(expect.stringContaining("is left alone"));
  await watcher.stop();
  expect(readJson(out, "a.png.json").source.sha256).toBe(sha256(one));
});
