import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import type { Packing } from "../functions.ts";

const BANNER = `import { createRequire as topLevelCreateRequire } from "module";
const require = topLevelCreateRequire(import.meta.url);`;

const RUNTIME = `import { readFileSync, writeFileSync } from "node:fs";
import { handler } from "./bundle.mjs";
const startMs = performance.now();
const answer = await handler(JSON.parse(readFileSync("event.json")));
const [handlerMs, peakMb] = [performance.now() - startMs, process.resourceUsage().maxRSS / 1024];
writeFileSync("invocation.json", JSON.stringify({ answer, startMs, handlerMs, peakMb }));
process.exit();`;

export interface Invocation {
  answer: unknown;
  /** The JSON lines that it logged. */
  logged: Record<string, unknown>[];
  /** From the start of the process until the handler is loaded. */
  startMs: number;
  handlerMs: number;
  peakMb: number;
}

/** Packs a function as SST does, in a folder of its own. */
export async function packFunction(folder: string, { handler, copyFiles, nodejs }: Packing): Promise<void> {
  const installed = ["sharp", ...Object.keys(nodejs.install)];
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

/** One cold invocation, in a process that has these variables and AWS's own. */
export async function invokePacked(folder: string, event: unknown, variables: NodeJS.ProcessEnv): Promise<Invocation> {
  writeFileSync(join(folder, "event.json"), JSON.stringify(event));
  const ofAws = Object.entries(process.env).filter(([name]) => name.startsWith("AWS_"));
  const env = { ...Object.fromEntries(ofAws), ...variables };
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ["runtime.mjs"], { cwd: folder, env });
  const lines = `${stdout}${stderr}`.split("\n").filter((line) => line.startsWith("{"));
  return {
    ...JSON.parse(readFileSync(join(folder, "invocation.json"), "utf8")),
    logged: lines.map((line) => JSON.parse(line)),
  };
}
