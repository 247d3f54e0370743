import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { runLocally } from "../../infra/local/run.ts";
import { seededRandom } from "../../packages/core/numeric/random.ts";
import { extractAll } from "../../packages/library/extract-all.ts";
import { simulateSet } from "../../packages/library/simulate.ts";
import { watch } from "../../packages/library/watch.ts";
import { S3Storage, s3Client } from "../../packages/pipeline/storage/s3.ts";
import { heatmask, node } from "../support/cli.ts";
import { discFrame, png16 } from "../support/frames.ts";
import { contents, disc, discs, killer, mixedFiles, QUICK, sequence } from "../support/machines.ts";
import { bucketOf, putAll } from "../support/s3.ts";

const npmStart = (args, env) =>
  node("scripts/run.mjs", ["infra/local/start.ts", ...args], { env: { ...process.env, ...env } });

async function byCommand(input, settings) {
  const out = await bucketOf();
  await extractAll([input], { out, settings, jobs: 1 });
  return contents(out);
}

/** Stands before MinIO and counts. With `failing`, that share of calls goes wrong, in each of four ways. */
async function proxy(failing = 0) {
  const random = seededRandom(1);
  const seen = { get: 0, head: 0, put: 0, list: 0, delete: 0, failed: 0 };
  const server = createServer((incoming, reply) => {
    seen[incoming.url.includes("list-type=") ? "list" : incoming.method.toLowerCase()]++;
    const fault =
      random.uniform() < failing ? ["refuse", "drop", "lose the answer", "cut the answer"][seen.failed++ % 4] : "";
    if (fault === "drop") return void incoming.destroy();
    if (fault === "refuse")
      return void incoming.resume().on("end", () => reply.writeHead(503).end("<Error><Code>SlowDown</Code></Error>"));
    const { method, headers, url: path } = incoming;
    const onward = request(process.env.HEATMASK_TEST_S3, { method, headers, path }, (answer) => {
      if (fault === "lose the answer") return void (answer.resume(), reply.destroy());
      reply.writeHead(answer.statusCode, answer.headers);
      if (fault)
        answer
          .on("data", (bytes) => reply.write(bytes.subarray(0, 9), () => reply.destroy()))
          .on("end", () => reply.destroy());
      else answer.pipe(reply);
    });
    incoming.pipe(onward.on("error", () => reply.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, env: { AWS_ENDPOINT_URL: `http://127.0.0.1:${server.address().port}` } };
}

test("npm start gives what extract gives, whatever the batch size, and counts what a proxy counts", async () => {
  const set = await bucketOf();
  await simulateSet(set, { ages: [1, 120], width: 160, height: 120 });
  const [input, expected] = [`${set}/images`, await bucketOf()];
  await heatmask("extract", input, "--out", expected, "--method", "mrmkl", "--jobs", "2");
  for (const [size, batches] of [
    [3, 3],
    [250, 1],
  ]) {
    const [out, { seen, env }] = [await bucketOf(), await proxy()];
    const { stdout, code } = await npmStart(
      [input, "--out", out, "--method", "mrmkl", "--batch-size", String(size), "--json"],
      env,
    );
    expect([code, stdout.trimEnd().split("\n").length]).toEqual([0, 1]);
    expect(await contents(out)).toEqual(await contents(expected));
    const counted = JSON.parse(stdout);
    expect(counted).toMatchObject({ frames: 8, failed: 0, invocations: 2 + 4 * batches, transitions: 6 + 6 * batches });
    // The rest is not the machine's: a look at the input, the deployment, the summary, the failures and clearing up.
    expect(counted.requests).toEqual({
      get: seen.get - 1,
      head: seen.head - 1,
      put: seen.put - 1,
      list: seen.list - 2,
    });
  }
});

test("with one S3 call in ten failing, every frame ends as in a clean run", async () => {
  const files = await mixedFiles();
  for (const [i, frame] of discs(200).entries()) files[`more/${i}.png`] = await png16(frame);
  const [input, out, { seen, env }] = [await bucketOf(files), await bucketOf(), await proxy(0.1)];
  const { stdout } = await npmStart([input, "--out", out, "--scene", "object", "--method", "otsu", "--json"], env);
  expect(JSON.parse(stdout)).toMatchObject({ frames: 212, failed: 1 });
  expect(seen.failed).toBeGreaterThan(80);
  expect(await contents(out)).toEqual(await byCommand(input, QUICK));
});

test("a function killed before or after any write, over stale results, ends as in a clean run", async () => {
  const input = await bucketOf({ "a.png": await png16(disc(1)), "clip.seq": await sequence(discs(2)) });
  const old = await bucketOf({
    "a.png": await png16(disc(5)),
    "clip.seq": await sequence([disc(6), disc(7), disc(8)]),
  });
  const [clean, results] = [await byCommand(input, QUICK), await bucketOf()];
  const { plan, around } = killer(S3Storage);
  do {
    Object.assign(plan, { at: plan.at + 1, moments: 0 });
    const out = `${results}/${plan.at}`;
    await extractAll([old], { out, settings: QUICK, jobs: 1 });
    const { summary } = await runLocally(input, { out, settings: QUICK, onStack: (stack) => (stack.around = around) });
    expect(await contents(out), `killed ${plan.killed.at(-1)} at ${plan.at}`).toEqual(clean);
    expect(summary.frames).toMatchObject({ ok: 3, failed: 0 });
  } while (plan.moments > plan.at);
  expect(new Set(plan.killed).size).toBe(6);
});

test("each range of a recording reads its own bytes and no others", async () => {
  const clip = await sequence(Array.from({ length: 16 }, (_, seed) => discFrame({ seed, width: 640, height: 480 })));
  const [input, out] = [await bucketOf({ "clip.seq": clip }), await bucketOf()];
  const reads = [];
  const note = (next) => (call) => (call.input.Key === "clip.seq" && reads.at(-1)?.push(call.input.Range), next(call));
  s3Client.middlewareStack.add(note, { name: "note" });
  onTestFinished(() => void s3Client.middlewareStack.remove("note"));
  const around = (name, _, call) => (name === "split" && reads.push([]), call());
  await runLocally(input, {
    out,
    settings: { ...QUICK, cloud: { batchFrames: 4 } },
    onStack: (stack) => (stack.around = around),
  });
  const spans = reads.slice(1, 5).map((ranges) => ranges.flatMap((range) => range.match(/\d+/g).map(Number)));
  const quarter = clip.length / 4;
  expect(spans.map((ends) => [Math.min(...ends), Math.max(...ends) + 1])).toEqual(
    [0, 1, 2, 3].map((i) => [i * quarter, (i + 1) * quarter]),
  );
  expect(await contents(out)).toEqual(await byCommand(input, QUICK));
});

test("a watch on a bucket does what arrives", async () => {
  const input = await bucketOf({ "a.png": await png16(disc(1)) });
  const [stop, done] = [new AbortController(), []];
  const later = { "b c.png": await png16(disc(2)), "a.png": await png16(disc(3)) };
  const onOutcome = ({ name }) => {
    if (done.push(name) === 1) void putAll(input, later);
    if (done.length === 3) stop.abort();
  };
  await watch([input], {
    out: `${input}/results`,
    settings: QUICK,
    jobs: 1,
    interval: 20,
    signal: stop.signal,
    onOutcome,
  });
  expect(await contents(`${input}/results`)).toEqual(await byCommand(input, QUICK));
});
