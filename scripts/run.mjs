// Runs a TypeScript entry point of this checkout, which Node 20 cannot do by itself: run.mjs <file.ts> [arguments]
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle } from "./build.mjs";

const [entry] = process.argv.splice(2, 1);
const name = basename(entry, ".ts");
await bundle({ [name]: entry }, `build/${name}`, ["aws-local-stepfunctions", "core-js", "esbuild"]);
await import(pathToFileURL(resolve(`build/${name}/${name}.js`)).href);
