import { expect, test } from "vitest";
import { evaluate } from "../../packages/library/evaluate.ts";
import { dataPath, scoreSet } from "../support/data.ts";

async function onPeople(methods, { noise = 0, seed = 0 } = {}) {
  const settings = { scene: "object", seed };
  const { scores, problems } = await evaluate(dataPath("real/people"), { methods, settings, noise });
  expect(problems).toEqual([]);
  return Object.fromEntries(scores.map(({ method, iou }) => [method, iou]));
}

const LEAST = {
  scc: 0.8,
  "agk-pcnn": 0.8,
  kmeans: 0.5,
  fcm: 0.5,
  kfcm: 0.5,
  sfcm: 0.5,
  otsu: 0.5,
  "gaussian-otsu": 0.5,
  "pso-pcnn": 0.5,
  "hho-pcnn": 0.5,
  "ga-pcnn": 0.5,
  scm: 0.3,
  adaptive: 0.1,
};

test.each(Object.entries(LEAST))("%s scores at least %f on people", async (method, least) => {
  expect((await onPeople([method]))[method]).toBeGreaterThanOrEqual(least);
});

test.each([0, 1])("in noise of deviation 20, scc and agk-pcnn are .07 above fcm and otsu (seed %i)", async (seed) => {
  const iou = await onPeople(["scc", "agk-pcnn", "fcm", "otsu"], { noise: 20, seed });
  expect(Math.min(iou.scc, iou["agk-pcnn"]) - Math.max(iou.fcm, iou.otsu)).toBeGreaterThanOrEqual(0.07);
});

test("evaluate scores the masks that extract writes", async () => {
  const written = await scoreSet("real/people", "--scene", "object", "--method", "sfcm", "--jobs", "1");
  expect((await onPeople(["sfcm"])).sfcm).toBeCloseTo(written, 5);
});
