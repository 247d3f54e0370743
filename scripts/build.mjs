import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const WASM = "packages/kernels/kernels.wasm";

export async function compileKernels() {
  const { default: asc } = await import("assemblyscript/asc");
  const folder = "packages/kernels/assembly";
  const entries = readdirSync(folder).filter((name) => name.endsWith(".ts"));
  const flags = "-O3 --noAssert --runtime stub --enable simd,threads --importMemory --sharedMemory --use abort=";
  const memory = "--initialMemory 1 --maximumMemory 65536";
  // 112 warns of vectors passed to JavaScript, but those functions are only shared between kernels.
  const quiet = "--disableWarning 112";
  const command = [
    ...entries.map((name) => `${folder}/${name}`),
    "-o",
    WASM,
    ...`${flags} ${memory} ${quiet}`.split(" "),
  ];
  const { error } = await asc.main(command, { stderr: process.stderr });
  if (error) throw error;
}

/** sharp loads in two thirds of the time as CommonJS. */
const requireSharp = {
  name: "require-sharp",
  setup(builder) {
    builder.onResolve({ filter: /^sharp$/ }, ({ namespace }) =>
      namespace === "file" ? { path: "sharp", namespace: "required" } : { external: true },
    );
    builder.onLoad({ filter: /^/, namespace: "required" }, () => ({ contents: 'export default require("sharp");' }));
  },
};

/** Bundles entry points into a folder, with the kernels beside them. Small libraries go in, to start up faster. */
export async function bundle(entryPoints, outdir, external = []) {
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints,
    outdir,
    metafile: true,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    logLevel: "warning",
    minifyWhitespace: true,
    plugins: [requireSharp],
    external: ["tinypool", "@aws-sdk/*", "@cornerstonejs/*", "playwright-core", ...external],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  copyFileSync(WASM, `${outdir}/kernels.wasm`);
  return Object.keys(metafile.inputs);
}

/** The licence of each library that went into a bundle. */
function licencesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `# ${name}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : license}`;
  });
  return notices.sort().join("\n\n");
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
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licencesOf(await bundle(entries, "dist")));
  await bundlePage("dist/page");
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: [0, 2, 2],
  });
  chmodSync("dist/cli.js", 0o755);
}
