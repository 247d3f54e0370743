import fc from "fast-check";
import { expect, test } from "vitest";
import { fileItem } from "./batch.ts";
import { recover } from "./setbacks.ts";
import { intoBatches, sizingFor } from "./sizing.ts";

const files = (sizes) => sizes.map((size, i) => fileItem({ name: `${i}.png`, size, stamp: "" }));

test("batches keep every item, in order, and only a lone item overfills one", () => {
  const sizing = sizingFor({ cloud: { batchFrames: 7 } });
  const check = (sizes) => {
    const batches = intoBatches(files(sizes), sizing);
    expect(batches.flat()).toEqual(files(sizes));
    for (const batch of batches.filter(({ length }) => length > 1)) {
      expect(batch.length).toBeLessThanOrEqual(7);
      expect(batch.reduce((sum, { entry }) => sum + entry.size, 0)).toBeLessThan(32e6);
    }
  };
  fc.assert(fc.property(fc.array(fc.nat(5e7), { maxLength: 40 }), check), { seed: 1 });
});

test("with memory to spare, a slow method gets smaller batches", () => {
  const sizing = (method) => sizingFor({ method, cloud: { memory: 10_240 } });
  const count = (method) => intoBatches(files(Array(500).fill(1e6)), sizing(method)).length;
  expect(count("scc")).toBeGreaterThan(count("otsu"));
});

test("cutting up a broken range loses and repeats no frame", () => {
  const check = (first, count) => {
    const { batches } = recover([{ ...files([1])[0], kind: "range", first, count }], "Sandbox.Timedout");
    const frames = batches.flat().flatMap((range) => Array.from({ length: range.count }, (_, i) => range.first + i));
    expect(frames).toEqual(Array.from({ length: count }, (_, i) => first + i));
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 1e6 }), fc.integer({ min: 1, max: 300 }), check), { seed: 1 });
});
