import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { PutBucketNotificationConfigurationCommand, PutBucketVersioningCommand } from "@aws-sdk/client-s3";
import validate from "asl-validator";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { handler as start } from "../../functions/start.ts";
import { TASKS } from "../../infra/functions.ts";
import { delivery, objectCreated } from "../../infra/local/events.ts";
import { invokePacked, packFunction } from "../../infra/local/packed.ts";
import { serveStepFunctions } from "../../infra/local/server.ts";
import { encodeGreyPng } from "../../packages/formats/grey-png.ts";
import { extractAll } from "../../packages/library/extract-all.ts";
import { requireJson } from "../../packages/pipeline/storage/json.ts";
import { S3Storage, s3Client } from "../../packages/pipeline/storage/s3.ts";
import { heatmask, node, readJson, scratchFolder } from "../support/cli.ts";
import { policedStack, synthesize } from "../support/deployed.ts";
import { png16 } from "../support/frames.ts";
import { contents, disc, discs, mixedFiles, named, QUICK, sequence } from "../support/machines.ts";
import { bucketOf, putAll } from "../support/s3.ts";
import { flower, silhouette } from "../support/shapes.ts";

const KEY = "arn:aws:kms:us-east-1:123456789012:key/1234";
const ARCHIVE = "s3://their-archive/frames/";
const SETTINGS = {
  ...QUICK,
  overrides: { "shapes/": { gallery: "s3://their-gallery/v1", edges: { write: true }, overlay: true } },
  cloud: {
    archive: { place: ARCHIVE, kmsKey: KEY },
    schedule: "rate(7 days)",
    batchFrames: 3,
    alarmEmail: "a@example.com",
  },
};
const FUNCTIONS = [...TASKS, "start"];
const shape = (lobes, turn) => encodeGreyPng(silhouette([flower(lobes, { turn })]));

let made, police, server, listener, uploads, results;
const notifications = [];

beforeAll(async () => {
  expect(await node("scripts/sst-platform.mjs", [])).toMatchObject({ code: 0 });
  made = await synthesize(SETTINGS);
  for (const { state } of made.ofType(":Bucket")) await bucketOf({}, state.bucket);
  await putAll(made.outputs.work, { [made.outputs.deployment]: made.resource("Deployment").content });
  await bucketOf({}, "their-archive");
  await bucketOf({ "v1/clover/0.png": await shape(3, 0), "v1/star/0.png": await shape(5, 0) }, "their-gallery");
  [uploads, results] = [new S3Storage(made.outputs.uploads), new S3Storage(made.outputs.results)];

  listener = createServer(
    (request, reply) => void text(request).then((body) => (body && notifications.push(body), reply.end())),
  );
  await once(listener.listen(Number(process.env.HEATMASK_TEST_HOOK_PORT), "127.0.0.1"), "listening");
  const { bucket: Bucket, versioningConfiguration } = made.resource("UploadsVersioning");
  await s3Client.send(
    new PutBucketVersioningCommand({ Bucket, VersioningConfiguration: { Status: versioningConfiguration.status } }),
  );
  const QueueConfigurations = [
    { QueueArn: "arn:minio:sqs::HOOK:webhook", Events: made.resource("UploadNotification").queues[0].events },
  ];
  await s3Client.send(
    new PutBucketNotificationConfigurationCommand({ Bucket, NotificationConfiguration: { QueueConfigurations } }),
  );
  police = policedStack(made, SETTINGS);
  server = await serveStepFunctions(() => police.stack);
});

afterEach(() => {
  expect(police.denied.splice(0)).toEqual([]);
  Object.assign(police, { calls: [], before: async () => {}, instead: undefined, refuse: undefined });
});

afterAll(() => [server?.close(), listener?.close().closeAllConnections()]);

/** Checks that the stack's results under a prefix are those of the command line with the same settings file. */
async function expectAsByCommand(source, from, prefix) {
  const out = scratchFolder();
  await extractAll([source + prefix], { out, settings: { ...QUICK, ...SETTINGS.overrides[prefix] }, jobs: 1 });
  const unnamed = (files) => JSON.parse(JSON.stringify(files).replaceAll(`"${prefix}`, '"'));
  expect(unnamed(await contents(`${results.place}${from}/${prefix}`))).toEqual(await contents(out));
}

const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [prefix + name, bytes]));

describe("the infrastructure", () => {
  test("the definitions are valid, and use nothing that the local engine ignores", () => {
    for (const { state } of made.ofType(":StateMachine")) {
      expect(validate(JSON.parse(state.definition)).errorsText()).toBe("");
      expect(state.definition).not.toMatch(/ItemReader|ItemBatcher|ResultWriter|ToleratedFailure|QueryLanguage|Assign/);
    }
    expect(
      made
        .ofType(":StateMachine")
        .map(({ state }) => state.type)
        .sort(),
    ).toEqual(["EXPRESS", "STANDARD"]);
  });

  test("buckets are private, encrypted, TLS-only and kept, and the archive is not configured", () => {
    for (const name of ["Uploads", "Results", "Work"]) {
      expect(made.resource(`${name}Bucket`).forceDestroy).toBe(false);
      expect(made.resource(`${name}PublicAccessBlock`)).toMatchObject({
        blockPublicPolicy: true,
        blockPublicAcls: true,
      });
      expect(made.resource(`${name}Policy`).policy).toContain("aws:SecureTransport");
      expect(JSON.stringify(made.resource(`${name}Encryption`))).toContain("AES256");
    }
    expect(made.ofType(":Bucket").map(({ retained }) => retained)).toEqual([true, true, true]);
    expect(made.resources.filter(({ state }) => state.bucket === "their-archive")).toEqual([]);
    expect(made.resource("WorkLifecycle").rules[0]).toMatchObject({
      filter: { prefix: "packs/" },
      expiration: { days: 1 },
    });
  });

  test("no function may change a source, and only finish may write a result", () => {
    for (const name of FUNCTIONS) {
      expect(
        made
          .statements(name)
          .flatMap(({ actions }) => actions)
          .join(),
      ).not.toContain("*");
      for (const action of ["s3:PutObject", "s3:DeleteObject"]) {
        const may = (place) => made.allows(name, action, `${place.replace("s3://", "arn:aws:s3:::")}a.png`);
        expect([uploads.place, ARCHIVE, `${results.place}uploads/`].map(may)).toEqual([
          false,
          false,
          name === "finish",
        ]);
      }
      expect(made.ofFunction(name, "Function").architectures).toEqual(["arm64"]);
      expect(made.ofFunction(name, "LogGroup").retentionInDays).toBe(30);
    }
    expect(made.allows("split", "kms:Decrypt", KEY)).toBe(true);
    expect(made.allows("start", "states:StartSyncExecution", made.resource("UploadMachine").arn)).toBe(true);
    expect(made.resource("BulkMachinePolicy").policy).toContain(`"${made.outputs.bulkMachine}"`);
  });

  test("failed messages are kept for 14 days, and every alarm goes to the topic", () => {
    expect(made.resource("DeadLetters").messageRetentionSeconds).toBe(1_209_600);
    expect(made.resource("UploadQueue").redrivePolicy).toContain(made.outputs.deadLetterQueue);
    expect(made.resource("UploadSubscription").functionResponseTypes).toEqual(["ReportBatchItemFailures"]);
    expect(made.ofType(":MetricAlarm").map(({ state }) => state.alarmActions)).toEqual(
      Array(5).fill([made.outputs.alarmTopic]),
    );
  });

  test("there is no schedule by default, and a mistake in the settings stops the deploy by name", async () => {
    expect((await synthesize(readJson("heatmask.json"))).ofType(":Schedule")).toEqual([]);
    await expect(synthesize({ overrides: { "cam/": { scnee: "trace" } } })).rejects.toThrow(
      "overrides.cam/.scnee: no such",
    );
  });
});

describe("uploads", () => {
  /** Uploads files, and gives MinIO's notifications of them. */
  async function upload(files) {
    await putAll(uploads.place, files);
    await vi.waitFor(() => expect(notifications).toHaveLength(Object.keys(files).length), { timeout: 30_000 });
    return notifications.splice(0);
  }

  /** Gives the positions of the messages that stay in the queue. */
  async function deliver(bodies, receiveCount) {
    const { batchItemFailures } = await police.stack.invoke("start", delivery(bodies, receiveCount), start);
    return batchItemFailures.map(({ itemIdentifier }) => Number(itemIdentifier));
  }

  test("odd keys, recordings, bad files and duplicates, in any order, are each done once", async () => {
    const bodies = await upload(
      under("mixed/", { ...(await mixedFiles()), "100% a+b %2F 热.png": await png16(disc(4)) }),
    );
    expect(await deliver([...bodies.toReversed(), ...bodies])).toEqual([]);
    await expectAsByCommand(uploads.place, "uploads", "mixed/");
    const writes = () => police.calls.filter((call) => /PutObject.*mask\.png/.test(call)).length;
    expect(writes()).toBe(12);
    expect([await deliver(bodies), await server.drain(), writes()]).toEqual([[], 0, 12]);
  });

  test("test events, folder markers, results and deleted objects are passed over; other messages stay", async () => {
    const bodies = await upload({ "gone.png": await png16(disc(1)), "a.png.mask.png": await png16(disc(1)) });
    await uploads.remove("gone.png");
    const others = [
      '{"Event":"s3:TestEvent"}',
      objectCreated("uploadsbucket", "folder/"),
      objectCreated("resultsbucket", "a.png"),
    ];
    expect(await deliver(["not JSON", ...bodies, ...others])).toEqual([0]);
    expect(police.calls.filter((call) => !call.startsWith("start"))).toEqual([]);
  });

  test("a slow run that writes over a newer version's result puts it right", async () => {
    const [first] = await upload({ "race/cam.png": await png16(disc(1)) });
    police.before = async (name) => {
      if (name !== "finish") return;
      police.before = async () => {};
      expect(await deliver(await upload({ "race/cam.png": await png16(disc(8)) }))).toEqual([]);
    };
    expect(await deliver([first])).toEqual([]);
    await expectAsByCommand(uploads.place, "uploads", "race/");

    await deliver([...(await upload({ "race/cam.png": await png16(disc(8)) })), first]);
    const { version } = await uploads.stat("race/cam.png");
    expect(version).toBeTruthy();
    expect((await requireJson(results, "uploads/race/cam.png.json")).source.version).toBe(version);
  });

  test("a batch that breaks and a large file go to the bulk machine, and their messages wait for the results", async () => {
    const large = Buffer.concat([await png16(disc(2)), Buffer.alloc(33 << 20)]);
    const bodies = await upload({ "hard/a.png": await png16(disc(1)), "hard/large.png": large });
    police.before = async (name) => name === "solve" && Promise.reject(named("Sandbox.Timedout"));
    expect([await deliver(bodies), await deliver(bodies, 2)]).toEqual([
      [0, 1],
      [0, 1],
    ]);
    police.before = async () => {};
    expect([await server.drain(), await deliver(bodies, 3)]).toEqual([2, []]);
    await expectAsByCommand(uploads.place, "uploads", "hard/");
  });

  test("each handler runs as a bundle, and logs the metric that the alarm watches", async () => {
    const [root, logged, ran] = [scratchFolder(), [], new Set()];
    for (const { functionID, properties, ...build } of made.builds) {
      await packFunction(join(root, functionID.toLowerCase()), { ...build, nodejs: properties });
    }
    police.instead = async (name, event) => {
      const { variables } = made.ofFunction(name, "Function").environment;
      const invocation = await invokePacked(join(root, name), event, variables);
      logged.push(...invocation.logged);
      ran.add(name);
      return invocation.answer;
    };
    const bodies = await upload({ "shapes/a.png": await shape(5, 1), "shapes/bad.png": "no image" });
    expect(await deliver(bodies)).toEqual([]);
    expect((await police.stack.runBulk("packed", { from: "uploads", prefix: "shapes/" })).output.next).toBe("succeed");
    expect(ran).toEqual(new Set(FUNCTIONS));
    await expectAsByCommand(uploads.place, "uploads", "shapes/");
    const { metricName, dimensions, namespace } = made.resource("FailedFramesAlarm");
    const _aws = { CloudWatchMetrics: [{ Namespace: namespace, Dimensions: [Object.keys(dimensions)] }] };
    expect(logged.find((line) => line[metricName])).toMatchObject({ ...dimensions, [metricName]: 1, _aws });
  });
});

describe("bulk runs", () => {
  async function bulk(...args) {
    const outputs = join(scratchFolder(), "outputs.json");
    writeFileSync(outputs, JSON.stringify(made.outputs));
    const { stdout, stderr } = await heatmask("bulk", ...args, "--stack", outputs, "--json");
    return stdout ? JSON.parse(stdout) : stderr;
  }

  test("dry run, start, status and retry, with an object in Glacier", async () => {
    await putAll(
      ARCHIVE,
      under("old/", {
        "a.png": await png16(disc(1)),
        "cold.png": await png16(disc(2)),
        "c.seq": await sequence(discs(4)),
      }),
    );
    expect(await bulk("start", "--dry-run")).toMatchObject({ files: 3, left: 3 });
    expect(await bulk("start", "s3://elsewhere/")).toContain("this stack reads only");
    const { run } = await bulk("start", `${ARCHIVE}old/`);
    expect(await bulk("retry", run)).toContain("still running");
    police.refuse = (command, { Key }) =>
      command === "GetObjectCommand" && Key === "frames/old/cold.png" && named("InvalidObjectState");
    await server.drain();
    const failures = [
      { name: "old/cold.png", error: { code: "archived", message: expect.stringContaining("Glacier") } },
    ];
    expect(await bulk("status")).toMatchObject({ run, state: "finished", frames: { ok: 5, failed: 1 }, failures });
    expect(await bulk("start", "--dry-run")).toMatchObject({ frames: 6, left: 1 });

    police.refuse = undefined;
    await bulk("retry");
    await server.drain();
    expect(await bulk("status")).toMatchObject({ state: "finished", frames: { ok: 1, failed: 0 } });
    await expectAsByCommand(ARCHIVE, "archive", "old/");
  });

  test("a scheduled run labels shapes by a gallery described once, and redoes them only when it changes", async () => {
    for (let i = 0; i < 7; i++) await putAll(ARCHIVE, { [`shapes/${i}.png`]: await shape(i % 2 ? 3 : 5, i) });
    const scheduled = async (name) => {
      await police.stack.runBulk(name, {
        ...JSON.parse(made.resource("Schedule-archive").target.input),
        prefix: "shapes/",
      });
      return (await bulk("status", name)).frames;
    };
    await putAll("s3://their-gallery", { "v1/star/1.png": await shape(5, 2) });
    expect(await scheduled("first")).toMatchObject({ ok: 7, unchanged: 0 });
    const galleryReads = police.calls.filter((call) => /their-gallery\/v1\//.test(call));
    expect(galleryReads.map((call) => call.split(" ")[0])).toEqual(["plan", "plan", "plan"]);
    const { targets, files } = await requireJson(results, "archive/shapes/1.png.json");
    expect([targets[0].label, files]).toEqual(["clover", ["mask", "overlay", "edges"]]);
    expect(await scheduled("second")).toMatchObject({ unchanged: 7 });
    await putAll("s3://their-gallery", { "v1/cross/0.png": await shape(4, 0) });
    expect(await scheduled("third")).toMatchObject({ ok: 7, unchanged: 0 });
    await expectAsByCommand(ARCHIVE, "archive", "shapes/");
  });
});
