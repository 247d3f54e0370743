import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { readJson, scratchFolder } from "../support/cli.ts";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

const PROGRAM = `
import { extract, type Target } from "heatmask";
const { mask, targets } = await extract("set/images/1-hand-60s.png", { method: "mrmkl", mrmkl: { rounds: 2 } });
const first: Target = targets[0];
console.log(mask.width, first.polarity);
// @ts-expect-error: the settings have types too
export const wrong = () => extract("a.png", { method: "magic" });
`;

const SOURCES = {
  "npm pack": (folder) => join(folder, run(".", "npm", "pack", "--silent", "--pack-destination", folder).trim()),
  "a git URL": () => `git+${pathToFileURL(resolve(".")).href}`,
};

test.each(Object.keys(SOURCES))("installed from %s, the command and the typed library work", (source) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  run(folder, "npm", "install", "--prefer-offline", SOURCES[source](folder));

  const heatmask = (...args) => run(folder, "node_modules/.bin/heatmask", ...args);
  heatmask("simulate", "--out", "set", "--count", "64", "--ages", "60", "--cold", "0", "--size", "160x120");
  heatmask("simulate", "--out", "set", "--count", "1", "--ages", "60", "--cold", "0");
  heatmask("extract", "set/images", "--out", "out", "--jobs", "2");
  heatmask("report", "out");
  expect(readJson(folder, "out/1-hand-60s.png.json")).toMatchObject({ status: "ok", settings: { method: "contact" } });

  writeFileSync(join(folder, "use.ts"), PROGRAM);
  run(folder, resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2023", "use.ts");
  expect(run(folder, process.execPath, "use.js")).toBe("320 warm\n");

  const files = readdirSync(join(folder, "node_modules/heatmask"), { recursive: true }).map(String);
  expect(files.filter((name) => /\.test\.|^(test|bench|scripts|infra)\b|\.(png|jpg)$/.test(name))).toEqual([]);
  const installed = readdirSync(join(folder, "node_modules"));
  expect(
    installed.filter((name) => ["sst", "vitest", "typescript", "esbuild", "assemblyscript"].includes(name)),
  ).toEqual([]);
});
