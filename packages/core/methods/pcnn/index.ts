import { gaussianTaps } from "../../image/blur.ts";
import { majority } from "../../image/majority.ts";
import { genetic } from "../../numeric/optimisers/genetic.ts";
import { harrisHawks } from "../../numeric/optimisers/harris-hawks.ts";
import type { Optimiser } from "../../numeric/optimisers/optimiser.ts";
import { particleSwarm } from "../../numeric/optimisers/particle-swarm.ts";
import { defineMethod, type Method } from "../method.ts";
import { type Picture, pictureOf } from "../picture.ts";
import type { Network } from "./network.ts";
import { agkSettings, scmSettings, type TuningSettings, tuningSettings } from "./settings.ts";
import { segmentByFiring, smallTrial, type Trial, tuneNetwork } from "./stages.ts";

type PlainParameters = Record<"beta" | "alphaE" | "vE", number>;
type AgkParameters = PlainParameters & Record<"sigma" | "lambda", number>;

const THREE_BY_THREE = { tapsX: [0.5, 0.25], tapsY: [0.5, 0.25], filtersFeed: false };

function plainNetwork({ beta, alphaE, vE }: PlainParameters, steps: number): Network {
  return { ...THREE_BY_THREE, memory: 0, linking: beta, decay: Math.exp(-alphaE), rise: vE, steps };
}

function agkNetwork(parameters: AgkParameters, steps: number): Network {
  const { sigma, lambda } = parameters;
  const [tapsX, tapsY] = [gaussianTaps(sigma / Math.sqrt(lambda)), gaussianTaps(sigma * Math.sqrt(lambda))];
  return { ...plainNetwork(parameters, steps), tapsX, tapsY, filtersFeed: true };
}

/** Zhang, He and Yu. docs/methods.md marks where we depart from the paper. */
export const agkPcnn = defineMethod({
  summary: "A pulse-coupled network with an anisotropic Gaussian kernel, tuned by particle swarm",
  settings: agkSettings,
  msPerMegapixel: 150,
  split: pictureOf,
  features: smallTrial,
  solve(small, settings) {
    const { beta, alphaE, vE, sigma, lambda, steps } = settings;
    const ranges = { beta, alphaE, vE, sigma, lambda };
    return tuneNetwork(small, particleSwarm, ranges, (tried) => agkNetwork(tried, steps), settings);
  },
  finish(picture, found, settings) {
    const { mask, diagnostics } = segmentByFiring(picture, agkNetwork(found, settings.steps), settings, found);
    return { mask: majority(mask, settings.medianRadius), diagnostics };
  },
});

function tunedBy(optimiser: Optimiser, name: string): Method<TuningSettings, Picture, Trial, PlainParameters> {
  return {
    summary: `A pulse-coupled network with fixed 3×3 weights, tuned by ${name}`,
    settings: tuningSettings,
    msPerMegapixel: 150,
    split: pictureOf,
    features: smallTrial,
    solve(small, settings) {
      const { beta, alphaE, vE, steps } = settings;
      return tuneNetwork(small, optimiser, { beta, alphaE, vE }, (tried) => plainNetwork(tried, steps), settings);
    },
    finish: (picture, found, settings) =>
      segmentByFiring(picture, plainNetwork(found, settings.steps), settings, found),
  };
}

export const psoPcnn = tunedBy(particleSwarm, "particle swarm");
export const hhoPcnn = tunedBy(harrisHawks, "Harris hawks");
export const gaPcnn = tunedBy(genetic, "a genetic algorithm");

/** Its parameters are fixed, so the middle stages have nothing to do. */
export const scm = defineMethod({
  summary: "The spiking cortical model: a pulse-coupled network with memory and fixed parameters",
  settings: scmSettings,
  msPerMegapixel: 100,
  split: pictureOf,
  features: () => null,
  solve: () => null,
  finish(picture, _, settings) {
    const { memory, decay, rise, steps } = settings;
    return segmentByFiring(picture, { ...THREE_BY_THREE, memory, linking: 1, decay, rise, steps }, settings, {});
  },
});
