import fc from "fast-check";
import { expect, test } from "vitest";
import { maskOf } from "../../../test/support/frames.ts";
import { flood } from "./flood.ts";
import { accumulate, buildMaxTree } from "./max-tree.ts";

const images = fc.tuple(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 7 })).chain(([width, height]) => {
  const cells = fc.array(fc.constantFrom(0, 1, 2, 3, 255), { minLength: width * height, maxLength: width * height });
  return cells.map((values) => ({ width, height, values: Uint8Array.from(values) }));
});

const nameOf = (pixels) => pixels.toSorted((a, b) => a - b).join();

test("nests two hills in their plateau, and does not join them at a corner", () => {
  const tree = buildMaxTree(maskOf("1321", "1113"));
  const areas = new Float64Array(tree.parent.length);
  for (const node of tree.nodeOf) areas[node]++;
  accumulate(tree, areas);
  expect([...tree.level]).toEqual([3, 3, 2, 1]);
  expect([...areas]).toEqual([1, 1, 2, 8]);
  expect([...tree.parent]).toEqual([2, 3, 3, 3]);
});

test("has one node for each region that any threshold gives, and no other", () => {
  fc.assert(
    fc.property(images, (image) => {
      const thresholded = new Set([...image.values].map((level, at) => nameOf(flood(image, at, level))));
      const { nodeOf, parent, level, seed } = buildMaxTree(image);
      const regions = Array.from(parent, (): number[] => []);
      nodeOf.forEach((node, at) => regions[node].push(at));
      for (let node = 0; node < parent.length - 1; node++) regions[parent[node]].push(...regions[node]);
      expect(new Set(regions.map(nameOf))).toEqual(thresholded);
      expect(regions).toHaveLength(thresholded.size);
      expect(regions.map((_, node) => nameOf(flood(image, seed[node], level[node])))).toEqual(regions.map(nameOf));
    }),
    { seed: 1, numRuns: 200 },
  );
});
