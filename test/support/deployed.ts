import { AsyncLocalStorage } from "node:async_hooks";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TASKS } from "../../infra/functions.ts";
import { LocalStack } from "../../infra/local/stack.ts";
import { cloudSettingsOf } from "../../packages/pipeline/cloud/settings.ts";
import { s3Client } from "../../packages/pipeline/storage/s3.ts";
import { node } from "./cli.ts";

/** Executes sst.config.ts under mocks with this settings file. */
export async function synthesize(settings) {
  const folder = mkdtempSync(join(tmpdir(), "heatmask-"));
  writeFileSync(join(folder, "settings.json"), JSON.stringify(settings));
  const env = { ...process.env, HEATMASK_CONFIG: join(folder, "settings.json") };
  const { code, stdout, stderr } = await node("scripts/sst-synth.mjs", [], { env });
  rmSync(folder, { recursive: true });
  if (code !== 0) throw new Error(stderr);
  const made = JSON.parse(stdout);
  const resource = (name) => made.resources.find((each) => each.name === name && each.type.startsWith("aws:")).state;
  const ofFunction = (name, part) => resource(name[0].toUpperCase() + name.slice(1) + part);
  const statements = (name) => JSON.parse(ofFunction(name, "Role").inlinePolicies[0].policy).statements;
  const matches = (pattern, arn) => (pattern.endsWith("*") ? arn.startsWith(pattern.slice(0, -1)) : arn === pattern);
  const allows = (name, action, arn) =>
    statements(name).some(
      ({ actions, resources }) => actions.includes(action) && resources.some((each) => matches(each, arn)),
    );
  return {
    ...made,
    resource,
    ofFunction,
    statements,
    allows,
    ofType: (type) => made.resources.filter((each) => each.type.startsWith("aws:") && each.type.endsWith(type)),
  };
}

function rightFor(commandName, { Bucket, Key, VersionId }) {
  if (commandName === "ListObjectsV2Command") return ["s3:ListBucket", `arn:aws:s3:::${Bucket}`];
  const action = commandName.replace("Head", "Get").replace("Command", VersionId ? "Version" : "");
  return [`s3:${action}`, `arn:aws:s3:::${Bucket}/${Key}`];
}

/** The synthesized definitions on the real handlers, with each S3 call held against its function's policy. */
export function policedStack(made, settings) {
  const machine = (name) => ({ arn: made.resource(name).arn, definition: JSON.parse(made.resource(name).definition) });
  const functions = Object.fromEntries(TASKS.map((name) => [name, made.ofFunction(name, "Function").arn]));
  const stack = new LocalStack(cloudSettingsOf(settings), {
    functions,
    upload: machine("UploadMachine"),
    bulk: machine("BulkMachine"),
  });
  Object.assign(process.env, made.ofFunction("start", "Function").environment.variables);

  const caller = new AsyncLocalStorage<string>();
  const police = { stack, calls: [], denied: [], before: async () => {}, instead: undefined, refuse: undefined };
  const demand = (name, action, arn) =>
    made.allows(name, action, arn) || police.denied.push(`${name}: ${action} ${arn}`);
  const check =
    (next, { commandName }) =>
    async (call) => {
      const name = caller.getStore();
      if (!name) return next(call);
      const right = rightFor(commandName, call.input);
      police.calls.push(`${name} ${right.join(" ")}`);
      demand(name, ...right);
      if (police.refuse?.(commandName, call.input)) throw police.refuse(commandName, call.input);
      return next(call).catch((error) => {
        // AWS tells that an object is missing only to one who may list its bucket.
        if (error.$metadata?.httpStatusCode === 404) demand(name, "s3:ListBucket", `arn:aws:s3:::${call.input.Bucket}`);
        throw error;
      });
    };
  s3Client.middlewareStack.add(check, { name: "police", override: true });
  stack.around = async (name, event, call) => {
    await caller.run("", () => police.before(name, event));
    return police.instead ? police.instead(name, event) : caller.run(name, call);
  };
  return police;
}
