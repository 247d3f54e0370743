// Gets SST's components and types into .sst/ without an account, and type-checks sst.config.ts against them.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";

const PLATFORM = ".sst/platform";

const GLOBALS = `import "./src/global.d.ts";
import type { Config } from "./src/config";
import * as provider from "@pulumi/aws";
declare global {
  // @ts-expect-error A namespace cannot be made global in any other way.
  export import aws = provider;
  const $config: (config: Config) => Config;
}
`;

/** `sst install` unpacks the platform from its own binary, and then fails at its first download, which is refused. */
async function unpack() {
  const refuser = createServer((_, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
  await once(refuser, "listening");
  const nowhere = `http://127.0.0.1:${refuser.address().port}`;
  const routes = [
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "http_proxy",
    "https_proxy",
    "NPM_CONFIG_REGISTRY",
    "npm_config_registry",
  ];
  const switches = ["SST_TELEMETRY_DISABLED", "SST_SKIP_DEPENDENCY_CHECK", "SST_NO_BUN"];
  const env = {
    ...process.env,
    ...Object.fromEntries([...routes.map((name) => [name, nowhere]), ...switches.map((name) => [name, "1"])]),
    NO_PROXY: "",
    no_proxy: "",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  const command = ["node_modules/sst/bin/sst.mjs", "install", "--stage", "test"];
  const said = await new Promise((done) => {
    execFile(process.execPath, command, { env, timeout: 60_000 }, (_, stdout, stderr) => done(stdout + stderr));
  });
  refuser.close();
  if (!existsSync(`${PLATFORM}/version`)) throw new Error(`sst did not unpack its platform: ${said}`);
}

const run = (command, cwd) => execFileSync("sh", ["-c", command], { cwd, stdio: ["ignore", 2, 2] });

if (!existsSync(`${PLATFORM}/version`)) await unpack();
if (!existsSync(`${PLATFORM}/node_modules/@types/archiver`)) {
  run("npm install --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", PLATFORM);
}
if (!existsSync(`${PLATFORM}/config.d.ts`)) writeFileSync(`${PLATFORM}/config.d.ts`, GLOBALS);
run(
  "npx tsc --ignoreConfig --noEmit --strict --skipLibCheck --allowImportingTsExtensions --resolveJsonModule " +
    "--target es2024 --lib es2024 --module esnext --types node sst.config.ts",
);
