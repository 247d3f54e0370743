import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, heatmask, node, readJson, scratchFolder } from "./support/cli.ts";
import { folderOf } from "./support/folders.ts";
import { discFrame, png16 } from "./support/frames.ts";

const COUNT = 36;
const frames: Record<string, Buffer> = {};
for (let seed = 0; seed < COUNT; seed++) frames[`${10 + seed}.png`] = await png16(discFrame({ seed, noise: 20 }));

const oneLine = (text) => expect.stringMatching(new RegExp(`^heatmask: [^\\n]*${text}[^\\n]*\\n$`));

/** Every JSON that is there stands beside its own mask. Gives how many there are. */
function soundResults(out) {
  const results = readdirSync(out).filter((name) => name.endsWith(".json"));
  for (const name of results) {
    const mask = readFileSync(join(out, name.replace(/json$/, "mask.png")));
    expect(readJson(out, name).mask.sha256).toBe(createHash("sha256").update(mask).digest("hex"));
  }
  return results.length;
}

async function expectRerunToComplete(input, out) {
  expect((await heatmask("extract", input, "--out", out)).code).toBe(0);
  expect([soundResults(out), readdirSync(out).length]).toEqual([COUNT, 2 * COUNT]);
}

/** Runs extract with a statement before each use of a function of `fs`. It can see the `path` and the `count` so far. */
function extractWith(statement, input, out, { before = "renameSync", jobs = "1" } = {}) {
  const hook = join(scratchFolder(), "hook.cjs");
  writeFileSync(
    hook,
    `const fs = require("node:fs"), real = fs.${before};
    let count = 0;
    fs.${before} = (path, ...rest) => { count++; ${statement}; return real(path, ...rest); };
    require("node:module").syncBuiltinESMExports();`,
  );
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(hook)}` };
  return node(CLI, ["extract", input, "--out", out, "--jobs", jobs], { env });
}

test("Ctrl-C stops with one line", async () => {
  const [input, out] = [folderOf(frames), scratchFolder()];
  const stopped = await extractWith(`if (count === 7) process.kill(process.pid, "SIGINT")`, input, out);
  expect(stopped).toMatchObject({ code: 130, stderr: oneLine("interrupted") });
  expect(soundResults(out)).toBeLessThan(COUNT);
  await expectRerunToComplete(input, out);
});

test.each([5, 6])("kill -9 at write %d, over older results, leaves none that is false", async (write) => {
  const [input, out] = [folderOf(frames), scratchFolder()];
  await heatmask("extract", input, "--out", out, "--method", "otsu");
  await extractWith(`if (count === ${write}) process.kill(process.pid, "SIGKILL")`, input, out);
  expect(soundResults(out)).toBe(COUNT - 1);
  await expectRerunToComplete(input, out);
});

test.each(["1", "2"])("a full disk stops %s jobs with one line", async (jobs) => {
  const [input, out] = [folderOf(frames), scratchFolder()];
  const full = `if (count > 5) throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" })`;
  expect(await extractWith(full, input, out, { jobs })).toMatchObject({
    code: 1,
    stderr: oneLine("no space left"),
  });
  expect(soundResults(out)).toBeLessThan(COUNT);
  await expectRerunToComplete(input, out);
});

test("an unwritable output stops with one line", async () => {
  const input = folderOf(frames);
  const places = [join(input, "10.png", "out"), ...(existsSync("/proc/self") ? ["/proc/heatmask/out"] : [])];
  for (const out of places) {
    expect(await heatmask("extract", input, "--out", out)).toMatchObject({ code: 1, stderr: oneLine("cannot write") });
  }
});

test.each([
  ["crashes", `throw new Error("out of memory")`],
  ["ends", "process.exit(3)"],
])("a worker that %s on one frame fails that frame alone", async (_, death) => {
  const [input, out] = [folderOf(frames), scratchFolder()];
  const dying = `if (String(path).endsWith("20.png")) { setImmediate(() => { ${death}; }); }`;
  const { code, stderr } = await extractWith(dying, input, out, { before: "openSync", jobs: "2" });
  expect(code).toBe(1);
  expect(stderr.split("\n")).toEqual([
    expect.stringMatching(/^failed: 20.png: its worker stopped/),
    expect.stringMatching(/35 ok, 1 failed/),
    "",
  ]);
  expect(soundResults(out)).toBe(COUNT - 1);
  await expectRerunToComplete(input, out);
});

test("two runs on one output end with each JSON beside its own mask", async () => {
  const [input, out] = [folderOf({ "10.png": frames["10.png"] }), scratchFolder()];
  // The other run does the whole frame between this one's mask and its JSON.
  const other = JSON.stringify([CLI, "extract", input, "--out", out, "--method", "otsu"]);
  const overtake = `if (count === 2) require("node:child_process").execFileSync(process.execPath, ${other}, { env: {}, stdio: "ignore" })`;
  expect((await extractWith(overtake, input, out)).code).toBe(0);
  expect(soundResults(out)).toBe(1);

  const [many, shared] = [folderOf(frames), scratchFolder()];
  const runs = await Promise.all(
    ["otsu", "contact"].map((method) => heatmask("extract", many, "--out", shared, "--method", method)),
  );
  expect([...runs.map(({ code }) => code), soundResults(shared)]).toEqual([0, 0, COUNT]);
});

test("an S3 server that goes away stops the run with one line, and a rerun completes it", async () => {
  const objects = new Map<string, Buffer>();
  let writesLeft = 9;
  const server = createServer((request, response) => {
    const key = new URL(request.url!, "http://127.0.0.1").pathname.replace("/bucket/", "");
    void request.toArray().then((body) => {
      if (request.method === "PUT") writesLeft--;
      if (writesLeft < 0) return request.socket.destroy();
      if (request.method === "PUT") objects.set(key, Buffer.concat(body));
      if (request.method === "DELETE") objects.delete(key);
      if (request.method !== "GET") return response.end();
      return response
        .writeHead(objects.has(key) ? 200 : 404)
        .end(objects.get(key) ?? "<Error><Code>NoSuchKey</Code></Error>");
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { ...process.env, AWS_ENDPOINT_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  const input = folderOf(frames);
  const run = () => node(CLI, ["extract", input, "--out", "s3://bucket", "--jobs", "1"], { env });

  expect(await run()).toMatchObject({ code: 1, stderr: oneLine("cannot .* s3://bucket/") });
  expect(soundResults(folderOf(Object.fromEntries(objects)))).toBeLessThan(5);
  writesLeft = Infinity;
  expect((await run()).code).toBe(0);
  expect(soundResults(folderOf(Object.fromEntries(objects)))).toBe(COUNT);
  server.close();
});
