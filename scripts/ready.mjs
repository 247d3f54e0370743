// Installs and builds whatever is missing or older than its sources, so that every npm script works on a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => changedAt(join(folder, name))));

if (!existsSync("node_modules/esbuild")) {
  // A global install from git hands its flags down to this one.
  const install = spawnSync("npm ci --include=dev --ignore-scripts --global=false --prefix=.", {
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  if (install.status !== 0) process.exit(1);
}

if (newestIn("packages/kernels/assembly") > changedAt("packages/kernels/kernels.wasm")) {
  await (await import("./build.mjs")).compileKernels();
}
const sources = [changedAt("package.json"), ...["packages", "functions", "infra", "scripts"].map(newestIn)];
if (Math.max(...sources) > changedAt("dist/types")) await (await import("./build.mjs")).bundleProduct();
