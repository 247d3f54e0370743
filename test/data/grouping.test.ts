import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findPatches } from "../../packages/core/image/patches.ts";
import { groupPatches } from "../../packages/core/targets/group.ts";
import { dataPath } from "../support/data.ts";
import { decodeMask } from "../support/masks.ts";

const SETS = ["traces-001s", "traces-060s", "traces-120s", "traces-240s", "traces-awkward"];

test.each(SETS)("each hand, foot and tool in the true masks of %s is one target", async (set) => {
  let checked = 0;
  for (const name of readdirSync(dataPath("traces", set, "masks"))) {
    const mask = await decodeMask(readFileSync(dataPath("traces", set, "masks", name)));
    const patches = findPatches(mask);
    const areas = patches.map((patch) => patch.area);
    // Fingertips with no palm are several patches of like size, and have no one right grouping.
    if (areas.length > 2 && Math.max(...areas) < 3 * Math.min(...areas)) continue;
    expect(groupPatches(patches, mask.width, "trace"), name).toHaveLength(name.startsWith("pair") ? 2 : 1);
    checked++;
  }
  expect(checked).toBeGreaterThanOrEqual(18);
});
