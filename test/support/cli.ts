import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const CLI = resolve("dist/cli.js");

/** Runs a Node script to its end, whatever its exit status. */
export function node(script, args, options = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
    execFile(process.execPath, [script, ...args], { maxBuffer: 1 << 28, ...options }, (error, stdout, stderr) =>
      done({ code: error ? Number(error.code ?? -1) : 0, stdout: String(stdout), stderr: String(stderr) }),
    );
  });
}

export const heatmask = (...args) => node(CLI, args);

/** An empty folder that lasts as long as the running test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "heatmask-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
