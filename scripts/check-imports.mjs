// Fails when a package imports from one above it, or when the core reaches for Node or for I/O.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const LAYERS = ["kernels", "core", "formats", "pipeline", "report", "library", "cli"];
const IO = /^(node:|sharp$|@aws-sdk\/)/;
const layerOf = (path) => (path.startsWith(`packages${sep}`) ? LAYERS.indexOf(path.split(sep)[1]) : LAYERS.length);

const files = readdirSync("packages", { recursive: true })
  .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"))
  .map((name) => join("packages", name));

for (const file of files) {
  for (const [, target] of readFileSync(file, "utf8").matchAll(/(?:from |import\(?\s*)"([^"]+)"/g)) {
    const upwards =
      target.startsWith(".") && target.endsWith(".ts") && layerOf(join(dirname(file), target)) > layerOf(file);
    if (upwards || (LAYERS[layerOf(file)] === "core" && IO.test(target))) {
      console.error(`${file} may not import ${target}`);
      process.exitCode = 1;
    }
  }
}
