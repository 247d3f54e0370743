import { type Codes, lassoCoder, type Vectors } from "../../../kernels/lasso.ts";
import { blendWithNeighbours } from "../../image/blend-neighbours.ts";
import type { Image } from "../../image/image.ts";
import type { Learned } from "./learn.ts";
import { classShares } from "./objective.ts";
import { unitPatches } from "./patches.ts";
import type { SccSettings } from "./settings.ts";

/** Patches are made and coded this many at a time, as all of a frame's would take ten times its memory or more. */
const BATCH = 4096;
const SWEEPS = 6;

function codeEveryPixel(image: Image, dictionary: Vectors, settings: SccSettings): Codes {
  const total = image.values.length;
  const code = lassoCoder(dictionary, settings.nearestAtoms, settings.sparsity);
  const { size } = code(new Float32Array());
  const codes = { size, atoms: new Uint8Array(total * size), weights: new Float32Array(total * size) };
  for (let first = 0; first < total; first += BATCH) {
    const pixels = new Uint32Array(Math.min(BATCH, total - first));
    for (let n = 0; n < pixels.length; n++) pixels[n] = first + n;
    const { atoms, weights } = code(unitPatches(image, pixels, settings).values);
    codes.atoms.set(atoms, first * size);
    codes.weights.set(weights, first * size);
  }
  return codes;
}

/** The spatial constraint over the whole frame: Jacobi sweeps on ‖q − r‖² + (ρ / N) Σ (qᵢ − qⱼ)². */
function agreeWithNeighbours(shares: Image, { spatialWeight }: SccSettings): Image {
  let agreed = shares;
  for (let sweep = 0; sweep < SWEEPS; sweep++) agreed = blendWithNeighbours(shares, agreed, 2 * spatialWeight);
  return agreed;
}

/** Each pixel's class: the one with its largest share. */
export function classifyPixels(image: Image, { dictionary, memberships }: Learned, settings: SccSettings): Uint8Array {
  const codes = codeEveryPixel(image, dictionary, settings);
  const classes = new Uint8Array(image.values.length);
  const largest = new Float32Array(classes.length);
  for (let c = 0; c < settings.classes; c++) {
    const shares = { ...image, values: classShares(codes, memberships, settings.classes, c) };
    const { values } = agreeWithNeighbours(shares, settings);
    for (let i = 0; i < values.length; i++) {
      if (values[i] <= largest[i]) continue;
      largest[i] = values[i];
      classes[i] = c;
    }
  }
  return classes;
}
