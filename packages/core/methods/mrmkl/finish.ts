import { resident, scratching } from "../../../kernels/arena.ts";
import { dot } from "../../../kernels/dense.ts";
import type { Image, Mask } from "../../image/image.ts";
import { maskAbove } from "../../image/threshold.ts";
import { draw, seededRandom } from "../../numeric/random.ts";
import { rounded } from "../../numeric/statistics.ts";
import type { Segmentation, SharedSettings } from "../method.ts";
import { neighbourhoods, pixelsBetween } from "./features.ts";
import { kernelsBetween, weighKernels } from "./kernel-bank.ts";
import type { MrmklSettings } from "./settings.ts";
import type { Classifier } from "./solve.ts";
import type { Regions } from "./split.ts";

type Settings = MrmklSettings & SharedSettings;

/** Pixels classified at once: their kernel values stay in the cache. */
const CHUNK = 128;

const classifyChunk = scratching(
  (features: Float32Array, classifier: Classifier, settings: Settings, labels: Uint8Array): void => {
    const kernel = weighKernels(kernelsBetween(features, classifier.support, settings), classifier.weights);
    const alpha = resident(classifier.alpha);
    for (let i = 0; i < labels.length; i++)
      labels[i] = Number(dot(alpha, kernel.subarray(i * alpha.length)) + classifier.bias > 0);
  },
);

/** 1 for each pixel where f is positive. */
function classify(image: Image, pixels: number[], classifier: Classifier, settings: Settings): Uint8Array {
  const labels = new Uint8Array(pixels.length);
  for (let first = 0; first < pixels.length; first += CHUNK) {
    const features = neighbourhoods(image, pixels.slice(first, first + CHUNK));
    classifyChunk(features, classifier, settings, labels.subarray(first, first + CHUNK));
  }
  return labels;
}

/** The grey level that disagrees with the fewest labels. */
export function bestCut(levels: number[], labels: Uint8Array, low: number, high: number): number {
  const order = [...levels.keys()].sort((a, b) => levels[a] - levels[b]);
  const bounds = [low, ...order.map((i) => levels[i]), high];
  let [errors, fewest, best] = [0, 0, 0];
  order.forEach((i, rank) => {
    errors += labels[i] ? 1 : -1;
    if (errors < fewest && bounds[rank + 2] > levels[i]) [fewest, best] = [errors, rank + 1];
  });
  return (bounds[best] + bounds[best + 1]) / 2;
}

function cutBand(regions: Regions, classifier: Classifier, settings: Settings): { mask: Mask; final?: number } {
  const { image, low, high } = regions;
  if (settings.output === "labels") {
    const band = pixelsBetween(regions, low, high, Infinity);
    const mask = maskAbove(image, high);
    classify(image, band, classifier, settings).forEach((label, i) => {
      mask.values[band[i]] = label;
    });
    return { mask };
  }
  const probes = draw(pixelsBetween(regions, low, high), settings.probes, seededRandom(settings.seed + 1));
  const levels = probes.map((pixel) => image.values[pixel]);
  const final = bestCut(levels, classify(image, probes, classifier, settings), low, high);
  return { mask: maskAbove(image, final), final };
}

export function thresholdBand(regions: Regions, classifier: Classifier | null, settings: Settings): Segmentation {
  const { image, otsu, centre, low, high } = regions;
  const { mask, final } = classifier
    ? cutBand(regions, classifier, settings)
    : { mask: maskAbove(image, centre), final: centre };
  const levels = Object.entries({ otsu, centre, low, high, final }).filter(([, level]) => level !== undefined);
  const objective = classifier?.objective ?? [];
  return {
    mask,
    diagnostics: {
      thresholds: Object.fromEntries(levels.map(([name, level]) => [name, rounded(level as number, 4)])),
      kernelWeights: Array.from(classifier?.weights ?? [], (weight) => rounded(weight)),
      rounds: Math.max(objective.length - 1, 0),
      converged: classifier?.converged ?? true,
      dualityGap: rounded(classifier?.gap ?? 0, 3),
      objective: objective.map((value) => rounded(value)),
    },
  };
}
