import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { heatmask, readJson, scratchFolder } from "./support/cli.ts";

// The fixtures are what users of that release have stored. They are never regenerated.
function storedFiles() {
  const folder = scratchFolder();
  cpSync("test/fixtures/schema-1", folder, { recursive: true });
  return folder;
}

test("a settings file of schema 1 is read whole", async () => {
  const folder = storedFiles();
  cpSync(join(folder, "frames/hand.png"), join(folder, "frames/gate/hand.png"));
  await heatmask(
    "extract",
    join(folder, "frames"),
    "--out",
    join(folder, "new"),
    "--config",
    join(folder, "heatmask.json"),
  );
  expect(readJson(folder, "new/gate/hand.png.json")).toMatchObject({
    frame: { unit: "celsius" },
    files: ["mask", "overlay"],
    settings: {
      scene: "object",
      polarity: "warm",
      seed: 3,
      targets: { minArea: 10, pixelSize: 0.005 },
      mrmkl: { intrinsic: 1 },
    },
  });
});

test("results of schema 1 go into a report whole", async () => {
  const results = join(storedFiles(), "results");
  const [target] = readJson(results, "hand.png.json").targets;
  expect((await heatmask("report", results)).code).toBe(0);
  expect(readJson(results, "coco.json").annotations).toMatchObject([{ area: target.area, bbox: target.bbox }]);
  expect(readFileSync(join(results, "targets.csv"), "utf8")).toContain(
    `,celsius,${target.min},${target.max},${target.mean},`,
  );
  expect(readFileSync(join(results, "index.html"), "utf8")).toContain("the file has no bytes");
});
