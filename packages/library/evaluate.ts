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

export interface Score extends Overlap {
  method: string;
  /** The time from a frame in memory to its mask. */
  ms: number;
}

/** One frame, with what each method made of it. */
export interface Trial {
  name: string;
  /** As the methods saw it, with any added noise. */
  frame: Frame;
  truth: Mask;
  attempts: { mask: Mask; score: Score }[];
}

export interface EvaluateOptions {
  /** Default: the method that the settings choose. */
  methods?: string[];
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

function checkOptions({ methods, noise = 0 }: EvaluateOptions): void {
  if (!(Number.isFinite(noise) && noise >= 0)) throw new UsageError("noise: must be a number from 0");
  const known: string[] = ["auto", ...METHOD_NAMES];
  const unknown = methods?.find((method) => !known.includes(method));
  if (unknown !== undefined) throw new UsageError(`"${unknown}" is no method; choose from ${known.join(", ")}`);
}

function attempt(frame: Frame, truth: Mask, settings: Settings): { mask: Mask; score: Omit<Score, "method"> } {
  const started = performance.now();
  const { mask } = runStages(frame, settings);
  const ms = performance.now() - started;
  return { mask, score: { ...overlap(mask, truth), ms } };
}

async function runTrial({ name, read }: Example, settings: Settings, options: EvaluateOptions): Promise<Trial> {
  const { methods, noise, settings: file } = options;
  const { frame: clean, truth, sha256 } = await read(settings.input);
  // Seeded by the content, so that a frame's noise does not depend on which others are in the set.
  const random = seededRandom(settings.seed ^ Number.parseInt(sha256.slice(0, 8), 16));
  const frame = noise ? withNoise(clean, noise, random) : clean;
  const attempts = await blaming(name, () =>
    (methods ?? [undefined]).map((method) => {
      const { mask, score } = attempt(frame, truth, { ...settings, method: method ?? settings.method } as Settings);
      return { mask, score: { method: method ?? file?.method ?? "auto", ...score } };
    }),
  );
  return { name, frame, truth, attempts };
}

function meanScore(scores: Score[]): Score {
  const { method, ...measures } = scores[0];
  const keys = Object.keys(measures) as (keyof typeof measures)[];
  for (const key of keys) measures[key] = rounded(mean(scores.map((score) => score[key])), 6);
  return { method, ...measures };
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
