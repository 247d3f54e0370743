import { expect, test } from "vitest";
import { coreSettings } from "../../packages/core/settings.ts";
import { runStages } from "../../packages/core/stages.ts";
import { readFrame } from "../../packages/library/read.ts";
import { frameSettings } from "../../packages/pipeline/settings.ts";
import { dataPath } from "../support/data.ts";

/** The fingertip marks of the first frame, model-labelled from the picture. A key is about 52 pixels wide. */
const MARKS = [
  [12, 151],
  [198, 149],
  [216, 210],
  [287, 203],
  [334, 215],
  [384, 201],
  [456, 102],
  [546, 208],
];
const KEY_AREA = 52 * 52;

test.each([
  [0, 8],
  [2, 8],
  [5, 7],
  [9, 6],
  [15, 4],
  [21, 3],
  [57, 0],
])("frame %d of a cooling keyboard shows %d marks or more, and nothing else", async (number, least) => {
  const { frame } = await readFrame(
    dataPath("real/keyboards/images", `SEQ_3709_${number}.bmp`),
    frameSettings.parse({}).input,
  );
  for (const scene of ["auto", "trace"]) {
    const { targets } = runStages(frame, coreSettings.parse({ scene }));
    const marks = targets.map(({ centroid: [x, y] }) => MARKS.findIndex(([u, v]) => Math.hypot(x - u, y - v) < 15));
    expect(marks).not.toContain(-1);
    expect(new Set(marks).size).toBeGreaterThanOrEqual(least);
    expect(targets.length === 0).toBe(least === 0);
    for (const { area } of targets) expect(area).toBeLessThan(KEY_AREA / 3);
  }
});
