// Executes sst.config.ts with SST's real components and Pulumi's mocks, and prints {outputs, resources, builds}.
// Run sst-platform.mjs first. Nothing leaves this machine.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

const root = process.cwd();
const work = join(root, ".sst");
const platform = join(work, "platform");
const scratch = mkdtempSync(join(tmpdir(), "heatmask-synth-"));
const made = { outputs: {}, resources: [], builds: [] };
const ACCOUNT = { accountId: "123456789012", partition: "aws", name: "us-east-1", region: "us-east-1" };

/** Stands in for the sst command, which the components ask to bundle each function. */
function answer({ method, params }) {
  if (method === "Provider.Aws.Bootstrap") return { asset: "assets", state: "state" };
  if (method !== "Runtime.Build") return {};
  made.builds.push(params[0]);
  const out = mkdtempSync(join(scratch, "function-"));
  writeFileSync(join(out, "bundle.mjs"), "");
  return { handler: "bundle.handler", out, errors: [], sourcemaps: [] };
}

function arnOf(type, name) {
  const service = type.split(/[:/]/)[1];
  if (service === "s3") return `arn:aws:s3:::${name}`;
  const [owner, kind] = { lambda: ["lambda", "function:"], sfn: ["states", "stateMachine:"] }[service] ?? [service, ""];
  return `arn:aws:${owner}:${ACCOUNT.region}:${ACCOUNT.accountId}:${kind}${name}`;
}

function newResource({ type, name, inputs }) {
  const physical = (type === "aws:s3/bucket:Bucket" ? name.toLowerCase() : inputs.name) ?? name;
  const state = { name: physical, url: physical, arn: arnOf(type, physical), ...inputs };
  if (type === "aws:s3/bucket:Bucket") state.bucket = physical;
  made.resources.push({ type, name, state, retained: globalThis.retained.has(`${type} ${name}`) });
  return { id: physical, state };
}

const call = ({ token, inputs }) =>
  token.endsWith("getPolicyDocument") ? { ...inputs, json: JSON.stringify(inputs) } : ACCOUNT;

const ENTRY = `
import { runtime } from "@pulumi/pulumi";
import { run } from "${platform}/src/auto/run.ts";
import config from "./sst.config.ts";
export default () => {
  runtime.registerStackTransformation(({ type, name, opts }) => void (opts.retainOnDelete && retained.add(type + " " + name)));
  return run(config.run);
};`;

async function bundleConfiguration(outfile) {
  const globals = `import * as aws from "@pulumi/aws"; import * as sst from "${platform}/src/components";`;
  const withGlobals = ({ path }) =>
    path.startsWith(work) ? undefined : { loader: "ts", contents: globals + readFileSync(path, "utf8") };
  await build({
    stdin: { resolveDir: root, contents: ENTRY },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    logLevel: "error",
    inject: [join(platform, "src/shim/run.js")],
    define: {
      $dev: "false",
      $app: JSON.stringify({ name: "heatmask", stage: "test", removal: "remove", providers: { aws: {} } }),
      $cli: JSON.stringify({ command: "deploy", paths: { root, work, platform, home: work }, state: { version: {} } }),
    },
    plugins: [{ name: "globals", setup: (builder) => builder.onLoad({ filter: /\.ts$/ }, withGlobals) }],
  });
}

const server = createServer((request, response) => {
  void request
    .toArray()
    .then((body) => response.end(JSON.stringify({ result: answer(JSON.parse(Buffer.concat(body))) })));
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
process.env.SST_SERVER = `http://127.0.0.1:${server.address().port}`;
process.once("exit", () => rmSync(scratch, { recursive: true }));
globalThis.retained = new Set();

const program = join(platform, "synth.mjs");
await bundleConfiguration(program);
const { runtime, output } = createRequire(`${platform}/`)("@pulumi/pulumi");
await runtime.setMocks({ newResource, call }, "heatmask", "test", false);
const outputs = await runtime.runInPulumiStack((await import(program)).default);
output(outputs).apply((known) => Object.assign(made.outputs, known));
process.once("beforeExit", () => console.log(JSON.stringify(made)));
