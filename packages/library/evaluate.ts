import { findEdges } from "../core/edges/index.ts";
import { prattMerit } from "../core/edges/merit.ts";
import { EDGE_METHODS, type EdgeMethod } from "../core/edges/settings.ts";
import { InputError, UsageError } from "../core/errors.ts";
import type { Frame } from "../core/frame.ts";
import { withNoise } from "../core/image/add-noise.ts";
import type { Mask } from "../core/image/image.ts";
import { METHOD_NAMES } from "../core/methods/index.ts";
import { type Overlap, overlap } from "../core/metrics.ts";
import { seededRandom } from "../core/numeric/random.ts";
import { mean, rounded } from "../core/numeric/statistics.ts";
import { runStages } from "../core/stages.ts";
import type { Settings } from "../pipeline/settings.ts";
import { resolveSettings, type SettingsFile } from "../pipeline/settings-file.ts";
import { blaming, type Example, openLabelledSet } from "./labelled-set.ts";

export type Contender = Settings["method"] | EdgeMethod;

export interface Score extends Overlap {
  method: Contender;
  /** Pratt's figure of merit, for an edge detector. */
  merit?: number;
  /** The time from a frame in memory to its mask. */
  ms: number;
}

interface Attempt {
  mask: Mask;
  score: Score;
}

/** One frame, with what each method made of it. */
export interface Trial {
  name: string;
  /** As the methods saw it, with any added noise. */
  frame: Frame;
  truth: Mask;
  attempts: Attempt[];
}

export interface EvaluateOptions {
  /** Methods, or edge detectors for a set whose masks are edges. Default: the method that the settings choose. */
  methods?: Contender[];
  settings?: SettingsFile;
  /** The deviation of Gaussian noise to add, in the frames' unit. Default: 0. */
  noise?: number;
  /** Told the number of images before the first is done. */
  onStart?: (total: number) => void;
  onTrial?: (trial: Trial) => void | Promise<void>;
  onProblem?: (problem: InputError) => void;
}

export interface Evaluation {
  /** Means over the same frames for every method. Empty when no frame could be scored. */
  scores: Score[];
  frames: number;
  /** Why each other file was left out. The message names it. */
  problems: InputError[];
}

const findsEdges = (method: Contender): method is EdgeMethod => EDGE_METHODS.includes(method as EdgeMethod);

function checkOptions({ methods = ["auto"], noise = 0 }: EvaluateOptions): void {
  if (!(Number.isFinite(noise) && noise >= 0)) throw new UsageError("noise: must be a number from 0");
  if (methods.length === 0) throw new UsageError("methods: name at least one");
  const known: Contender[] = ["auto", ...METHOD_NAMES, ...EDGE_METHODS];
  const unknown = methods.find((method) => !known.includes(method));
  if (unknown !== undefined) throw new UsageError(`"${unknown}" is no method; choose from ${known.join(", ")}`);
  if (methods.some(findsEdges) && !methods.every(findsEdges)) {
    throw new UsageError("a set's masks are either edges or regions, so score edge detectors apart from other methods");
  }
}

function attempt(frame: Frame, truth: Mask, method: Contender, settings: Settings): Attempt {
  const started = performance.now();
  const mask = findsEdges(method)
    ? findEdges(frame, { ...settings.edges, method })
    : runStages(frame, { ...settings, method }).mask;
  const ms = performance.now() - started;
  return {
    mask,
    score: { method, ...overlap(mask, truth), ...(findsEdges(method) && { merit: prattMerit(mask, truth) }), ms },
  };
}

async function runTrial({ name, read }: Example, settings: Settings, options: EvaluateOptions): Promise<Trial> {
  const { methods = [settings.method], noise } = options;
  const { frame: clean, truth, sha256 } = await read(settings.input);
  // Seeded by the content, so that a frame's noise does not depend on which others are in the set.
  const random = seededRandom(settings.seed ^ Number.parseInt(sha256.slice(0, 8), 16));
  const frame = noise ? withNoise(clean, noise, random) : clean;
  const attempts = await blaming(name, () => methods.map((method) => attempt(frame, truth, method, settings)));
  return { name, frame, truth, attempts };
}

/** Overrides in the settings may give frames different methods, which together are then called `auto`. */
function meanScore(scores: Score[]): Score {
  const { method, ...measures } = scores[0];
  const keys = Object.keys(measures) as (keyof typeof measures)[];
  for (const key of keys) measures[key] = rounded(mean(scores.map((score) => score[key] as number)), 6);
  return { method: scores.every((score) => score.method === method) ? method : "auto", ...measures };
}

/** Scores methods on a folder or S3 prefix with images/NAME.ext beside masks/NAME.png, and writes nothing. */
export async function evaluate(set: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  checkOptions(options);
  const settingsFor = resolveSettings(options.settings ?? {});
  const { examples, strayMasks } = await openLabelledSet(set);
  options.onStart?.(examples.length + strayMasks.length);

  const byFrame: Score[][] = [];
  const problems: InputError[] = [];
  const leaveOut = (problem: unknown): undefined => {
    if (!(problem instanceof InputError)) throw problem;
    problems.push(problem);
    options.onProblem?.(problem);
  };
  for (const name of strayMasks) leaveOut(new InputError("unmatched", `${name}: there is no image for this mask`));
  for (const example of examples) {
    const trial = await runTrial(example, settingsFor(example.name).settings, options).catch(leaveOut);
    if (!trial) continue;
    byFrame.push(trial.attempts.map(({ score }) => score));
    await options.onTrial?.(trial);
  }
  const scores = (byFrame[0] ?? []).map((_, column) => meanScore(byFrame.map((row) => row[column])));
  return { scores, frames: byFrame.length, problems };
}
