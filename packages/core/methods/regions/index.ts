import * as z from "zod";
import type { Size } from "../../image/image.ts";
import { rounded } from "../../numeric/statistics.ts";
import { defineMethod, type Segmentation, type SharedSettings } from "../method.ts";
import { type Chosen, chooseObjects } from "./choose-objects.ts";
import { findObjects, firstGrid, type ObjectSearch } from "./find-objects.ts";
import { outlineObjects } from "./outline-objects.ts";
import { outlineSpots } from "./outline-spots.ts";
import { findPeaks, type Peak, strengthOf } from "./peaks.ts";
import { prepareSearch, type Searched } from "./search.ts";

const share = z.number().min(0).max(1);

const regionSettings = z.strictObject({
  keepObjects: share
    .default(0.3)
    .describe("Keep objects with this share of the first one's salience; lower finds more"),
  keepSpots: share.default(0.55).describe("Keep spots with this share of the first one's strength; lower finds more"),
});

type Settings = z.output<typeof regionSettings> & SharedSettings;
type Features = ObjectSearch | { peaks: Peak[] };
type Solution = { grid: Size; objects: Chosen[] } | { peaks: Peak[] };

/** Spots are outlined on the view as it is, since mending stuck pixels can take the top off a sharp one. */
function prepare({ image, valid, span }: Searched, { scene }: Settings): Searched | undefined {
  return scene === "spot" ? { image, valid, span } : prepareSearch({ image, valid, span });
}

function listCandidates(searched: Searched, { scene, targets }: Settings): Features {
  if (scene !== "spot") return findObjects(searched, firstGrid(searched.image, targets), targets);
  const mended = prepareSearch(searched);
  return { peaks: mended ? findPeaks(mended, targets).filter(({ sign }) => sign > 0) : [] };
}

function rankCandidates(features: Features, { keepObjects }: Settings): Solution {
  if ("peaks" in features) return { peaks: features.peaks.toSorted((a, b) => strengthOf(b) - strengthOf(a)) };
  return { grid: features.grid, objects: chooseObjects(features.candidates, keepObjects) };
}

function drawOutlines(searched: Searched, solution: Solution, { targets, keepSpots }: Settings): Segmentation {
  if ("peaks" in solution) {
    const { mask, kept } = outlineSpots(searched, solution.peaks, targets, keepSpots);
    return { mask, diagnostics: { significance: kept.map(({ significance }) => rounded(significance, 3)) } };
  }
  const { grid, objects } = solution;
  return {
    mask: outlineObjects(searched.image, grid, objects),
    diagnostics: { grid: [grid.width, grid.height], closure: objects.map(({ closure }) => rounded(closure, 2)) },
  };
}

export const regions = defineMethod({
  summary: "Objects and spots that stand out from their surroundings, each outlined on its own",
  settings: regionSettings,
  msPerMegapixel: 200,
  split: prepare,
  features: listCandidates,
  solve: rankCandidates,
  finish: drawOutlines,
});
