import { chmodSync, copyFileSync, readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const WASM = "packages/kernels/kernels.wasm";

export async function compileKernels() {
  const { default: asc } = await import("assemblyscript/asc");
  const folder = "packages/kernels/assembly";
  const entries = readdirSync(folder).filter((name) => name.endsWith(".ts"));
  const flags = "-O3 --noAssert --runtime stub --enable simd,threads --importMemory --sharedMemory --use abort=";
  const memory = "--initialMemory 1 --maximumMemory 65536";
  const command = [...entries.map((name) => `${folder}/${name}`), "-o", WASM, ...`${flags} ${memory}`.split(" ")];
  const { error } = await asc.main(command, { stderr: process.stderr });
  if (error) throw error;
}

/** Bundles entry points into a folder, with the kernels beside them. Small libraries go in, to start up faster. */
export async function bundle(entryPoints, outdir, external = []) {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    logLevel: "warning",
    external: ["sharp", "tinypool", "geotiff", "@aws-sdk/*", "@cornerstonejs/*", "playwright-core", ...external],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  copyFileSync(WASM, `${outdir}/kernels.wasm`);
}

/** The report's page, whose script and style go into every index.html. */
async function bundlePage(outdir) {
  const entryPoints = ["main.ts", "style.css", "index.html"].map((name) => `packages/report/page/${name}`);
  const browsers = ["chrome123", "firefox120", "safari17.5"];
  await build({ entryPoints, outdir, bundle: true, minify: true, target: browsers, loader: { ".html": "copy" } });
}

export async function bundleProduct() {
  const entries = {
    cli: "packages/cli/main.ts",
    index: "packages/library/index.ts",
    worker: "packages/library/worker.ts",
  };
  await bundle(entries, "dist");
  await bundlePage("dist/page");
  chmodSync("dist/cli.js", 0o755);
}
