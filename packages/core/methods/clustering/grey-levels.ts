import { binOf } from "../../image/threshold.ts";
import { type Clustering, fuzzyClusters, type Points } from "../../numeric/fuzzy-clusters.ts";
import { rounded } from "../../numeric/statistics.ts";
import type { Segmentation } from "../method.ts";
import type { Picture } from "../picture.ts";
import { segmentClasses } from "./classes.ts";

export interface GreyClusters {
  centres: number[];
  rounds: number;
  /** The class of each bin of the histogram. */
  classOfBin: Uint8Array;
}

/** Clusters a histogram's bins, which is clustering its pixels at a cost that does not grow with their number. */
export function clusterGreyLevels(
  histogram: Uint32Array,
  settings: Clustering & { classes: number; rounds: number },
): GreyClusters {
  const bins = Array.from(histogram.keys()).filter((bin) => histogram[bin] > 0);
  const levels = bins.map((bin) => (bin + 0.5) / histogram.length);
  const points: Points = { values: levels, dimensions: 1, counts: bins.map((bin) => histogram[bin]) };
  // Spread over the levels that occur, so that no class starts empty and no two start alike.
  const classes = Math.min(settings.classes, bins.length);
  const start = Float64Array.from(
    { length: classes },
    (_, c) => levels[Math.floor(((c + 0.5) * bins.length) / classes)],
  );
  const { centres, memberships, rounds } = fuzzyClusters(points, start, settings);

  const classOfBin = new Uint8Array(histogram.length);
  bins.forEach((bin, point) => {
    const own = memberships.subarray(point * classes, (point + 1) * classes);
    classOfBin[bin] = own.indexOf(Math.max(...own));
  });
  return { centres: Array.from(centres.toSorted(), (centre) => rounded(centre)), rounds, classOfBin };
}

export function labelGreyLevels(picture: Picture, { classOfBin, ...found }: GreyClusters): Segmentation {
  const { values } = picture.image;
  const classes = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) classes[i] = classOfBin[binOf(values[i], classOfBin.length)];
  const segmentation = segmentClasses(picture, classes);
  return { ...segmentation, diagnostics: { ...found, ...segmentation.diagnostics } };
}
