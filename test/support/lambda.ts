import { cpSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { node } from "./cli.ts";

const BANNER = `import { createRequire as topLevelCreateRequire } from "module";
const require = topLevelCreateRequire(import.meta.url);`;

const RUNTIME = `import { readFileSync, writeFileSync } from "node:fs";
import { handler } from "./bundle.mjs";
writeFileSync("answer.json", JSON.stringify(await handler(JSON.parse(readFileSync("event.json")))));
process.exit();`;

/** Packs a function as SST does for this build request, in a folder where nothing else can be found. */
export async function packFunction(folder, { handler, copyFiles, properties }) {
  const installed = ["sharp", ...Object.keys(properties.install)];
  await build({
    entryPoints: [handler.replace(/\.handler$/, ".ts")],
    outfile: join(folder, "bundle.mjs"),
    bundle: true,
    platform: "node",
    format: "esm",
    keepNames: true,
    mainFields: ["module", "main"],
    external: installed,
    banner: { js: BANNER },
  });
  for (const { from, to } of copyFiles) cpSync(from, join(folder, to));
  for (const name of installed) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join("node_modules", name)), link);
  }
  writeFileSync(join(folder, "runtime.mjs"), RUNTIME);
}

/** One cold invocation in a process of its own, which leaves answer.json. Gives the lines that it logged. */
export async function invokePacked(folder, event, variables) {
  writeFileSync(join(folder, "event.json"), JSON.stringify(event));
  const ofAws = Object.entries(process.env).filter(([name]) => name.startsWith("AWS_"));
  const { code, stdout, stderr } = await node("runtime.mjs", [], {
    cwd: folder,
    env: { ...Object.fromEntries(ofAws), ...variables },
  });
  if (code !== 0) throw new Error(stderr);
  return `${stdout}${stderr}`
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));
}
