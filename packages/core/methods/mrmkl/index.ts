import { defineMethod } from "../method.ts";
import { sampleNeighbourhoods } from "./features.ts";
import { thresholdBand } from "./finish.ts";
import { mrmklSettings } from "./settings.ts";
import { fitLaplacianSvm } from "./solve.ts";
import { splitAroundThreshold } from "./split.ts";

/** Yang and Fu (2016), doi:10.13374/j.issn2095-9389.2016.06.019. */
export const mrmkl = defineMethod({
  summary: "Manifold-regularised multiple-kernel learning decides the uncertain band round a threshold",
  settings: mrmklSettings,
  msPerMegapixel: 100,
  split: splitAroundThreshold,
  features: sampleNeighbourhoods,
  solve: fitLaplacianSvm,
  finish: thresholdBand,
});
