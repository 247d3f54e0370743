import { UsageError } from "../errors.ts";
import { draw, seededRandom } from "../numeric/random.ts";
import { classifyShape, type Example, UNKNOWN } from "./classify.ts";
import type { ShapeSettings } from "./settings.ts";

/** A number of folds, or one for each example. */
export type Folds = number | "loo";

export interface Validation {
  /** The share named rightly. An `unknown` counts as wrong. */
  accuracy: number;
  examples: number;
  correct: number;
  unknown: number;
  folds: Folds;
  /** For each class, how often it was given each label. */
  confusion: Record<string, Record<string, number>>;
  mistakes: { file: string; truth: string; label: string }[];
}

/** Deals each class's examples around the folds, in a shuffled order. */
function dealFolds(gallery: readonly Example[], labels: string[], folds: number, seed: number): number[] {
  const random = seededRandom(seed);
  const dealt = labels.flatMap((label) =>
    draw(
      [...gallery.keys()].filter((i) => gallery[i].label === label),
      Infinity,
      random,
    ),
  );
  const foldOf = gallery.map(() => 0);
  for (const [turn, i] of dealt.entries()) foldOf[i] = turn % folds;
  return foldOf;
}

function tally(labels: string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return Object.fromEntries(counts);
}

/** Names each example by a gallery without its fold. Nothing is learned beforehand, so nothing of the fold leaks. */
export function crossValidate(
  gallery: readonly (Example & { file: string })[],
  folds: Folds,
  settings: ShapeSettings,
  seed: number,
): Validation {
  const count = folds === "loo" ? gallery.length : folds;
  if (gallery.length < 2) throw new UsageError("cross-validation needs at least 2 examples");
  if (!(Number.isInteger(count) && count >= 2 && count <= gallery.length)) {
    throw new UsageError(`folds: must be loo, or a whole number from 2 to the gallery's ${gallery.length} examples`);
  }
  const labels = [...new Set(gallery.map(({ label }) => label))];
  const foldOf = dealFolds(gallery, labels, count, seed);
  const answers = gallery.map((example, i) => {
    const others = gallery.filter((_, j) => foldOf[j] !== foldOf[i]);
    return { file: example.file, truth: example.label, label: classifyShape(example, others, settings).label };
  });
  const givenTo = (name: string): string[] => answers.filter(({ truth }) => truth === name).map(({ label }) => label);
  const mistakes = answers.filter(({ truth, label }) => label !== truth);
  const correct = answers.length - mistakes.length;
  return {
    accuracy: correct / answers.length,
    examples: answers.length,
    correct,
    unknown: mistakes.filter(({ label }) => label === UNKNOWN).length,
    folds,
    confusion: Object.fromEntries(labels.map((name) => [name, tally(givenTo(name))])),
    mistakes,
  };
}
