// Each handler's cold start, time and peak memory as a bundle, for one frame and for a full batch:
//   scripts/with-minio.sh node scripts/run.mjs bench/handlers.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CreateBucketCommand } from "@aws-sdk/client-s3";
import { type FunctionName, packingOf, TASKS } from "../infra/functions.ts";
import { type Invocation, invokePacked, packFunction } from "../infra/local/packed.ts";
import { runLocally } from "../infra/local/run.ts";
import { LocalStack } from "../infra/local/stack.ts";
import { printTable } from "../packages/cli/terminal.ts";
import { simulateSet } from "../packages/library/simulate.ts";
import { openStorage } from "../packages/pipeline/storage/index.ts";
import { s3Client } from "../packages/pipeline/storage/s3.ts";

if (!process.env.HEATMASK_TEST_S3) throw new Error("run this under scripts/with-minio.sh");

const NAMES: FunctionName[] = [...TASKS, "start"];
const folder = mkdtempSync(join(tmpdir(), "heatmask-bench-"));

/** Each function's longest invocation in a bulk run over this many frames. The starter gets a delivery with no message. */
async function measure(count: number): Promise<Map<FunctionName, Invocation>> {
  const longest = new Map<FunctionName, Invocation>();
  const invoke = async (name: FunctionName, event: unknown): Promise<unknown> => {
    const invocation = await invokePacked(join(folder, name), event, process.env);
    if (invocation.handlerMs > (longest.get(name)?.handlerMs ?? 0)) longest.set(name, invocation);
    return invocation.answer;
  };
  await simulateSet(`s3://bench/${count}`, { count, width: 640, height: 512, seed: 43 });
  await runLocally(`s3://bench/${count}/images`, {
    out: `s3://bench/out-${count}`,
    onStack: (stack) => (stack.around = invoke),
  });
  const places = { uploads: { source: `s3://bench/${count}/images/`, out: "s3://bench/uploads/" } };
  await LocalStack.deploy(await openStorage("s3://bench/work"), { settings: {}, places });
  await invoke("start", { Records: [] });
  return longest;
}

await s3Client.send(new CreateBucketCommand({ Bucket: "bench" }));
for (const name of NAMES) await packFunction(join(folder, name), packingOf(name));
const [one, batch] = [await measure(1), await measure(96)];
rmSync(folder, { recursive: true });
printTable([
  ["function", "load ms", "1 frame: ms", "peak MB", "96 frames: ms", "peak MB"],
  ...NAMES.map((name) => {
    const [few, many] = [one.get(name), batch.get(name)];
    return [
      name,
      ...[few?.startMs, few?.handlerMs, few?.peakMb, many?.handlerMs, many?.peakMb].map(
        (figure) => figure?.toFixed(0) ?? "",
      ),
    ];
  }),
]);
