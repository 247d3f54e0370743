// Builds reports of 1,000 and 10,000 simulated frames with the built CLI, and times their pages in Chromium.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../test/support/browser.ts";

const SET_SIZE = 100;
const PRINT_USAGE = 'data:text/javascript,process.on("exit",()=>console.log(JSON.stringify(process.resourceUsage())))';

function heatmask(...args: string[]): NodeJS.ResourceUsage {
  const command = ["--import", PRINT_USAGE, "dist/cli.js", ...args];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
}

async function timePage(path: string): Promise<Record<string, number>> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const steps = {
    "open ms": () => page.goto(pathToFileURL(path).href),
    "sort ms": () => page.evaluate('document.querySelector(".sort").click()'),
    "filter ms": () => page.fill("#search", "7"),
    "turn ms": () => page.evaluate('document.querySelector("#frames .turn:last-child").click()'),
  };
  const times: Record<string, number> = {};
  for (const [name, step] of Object.entries(steps)) {
    const started = performance.now();
    await step();
    await page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
    times[name] = Math.round(performance.now() - started);
  }
  await browser.close();
  return times;
}

const folder = mkdtempSync(join(tmpdir(), "heatmask-"));
try {
  const [set, place] = [join(folder, "set"), join(folder, "place")];
  const results = join(place, "0");
  heatmask("simulate", "--out", set, "--count", `${SET_SIZE}`);
  heatmask("extract", join(set, "images"), "--out", results, "--scene", "trace", "--jobs", "1");
  const rows = [];
  let copies = 1;
  for (const frames of [1000, 10_000]) {
    // Copies of the results share their source frames, each of which is read and drawn again.
    for (; copies * SET_SIZE < frames; copies++) cpSync(results, join(place, `${copies}`), { recursive: true });
    const usage = heatmask("report", place);
    rows.push({
      frames,
      "build CPU s": Math.round((usage.userCPUTime + usage.systemCPUTime) / 1e5) / 10,
      "build peak MB": Math.round(usage.maxRSS / 1024),
      "page MB": Math.round(statSync(join(place, "index.html")).size / 1e5) / 10,
      ...(await timePage(join(place, "index.html"))),
    });
  }
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
}
