import type { Scene } from "../scene/view.ts";
import { fcm, kfcm, kmeans, sfcm } from "./clustering/index.ts";
import { contact } from "./contact/index.ts";
import { mrmkl } from "./mrmkl/index.ts";
import { otsu } from "./otsu.ts";
import { agkPcnn, gaPcnn, hhoPcnn, psoPcnn, scm } from "./pcnn/index.ts";
import { regions } from "./regions/index.ts";
import { scc } from "./scc/index.ts";
import { adaptive } from "./thresholds/adaptive.ts";
import { gaussianOtsu } from "./thresholds/gaussian-otsu.ts";

/** Every method, by its name in `--method` and in the settings. */
export const methods = {
  contact,
  regions,
  mrmkl,
  scc,
  kmeans,
  fcm,
  kfcm,
  sfcm,
  "agk-pcnn": agkPcnn,
  otsu,
  "gaussian-otsu": gaussianOtsu,
  adaptive,
  scm,
  "pso-pcnn": psoPcnn,
  "hho-pcnn": hhoPcnn,
  "ga-pcnn": gaPcnn,
};

export type MethodName = keyof typeof methods;

export const METHOD_NAMES = Object.keys(methods) as MethodName[];

/** What `auto` chooses for each scene. */
export const DEFAULT_METHODS: Record<Scene, MethodName> = { trace: "contact", object: "regions", spot: "regions" };
