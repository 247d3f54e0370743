import { noCounts } from "../result.ts";
import type { Entry } from "../storage/storage.ts";
import type { Ending, Item } from "./batch.ts";
import { cutRange } from "./sizing.ts";
import { SERVICE_ERRORS, STORAGE_ERROR } from "./terms.ts";

/** A batch that kills a function is cut into this many, so that three cuts leave any frame alone. */
const PIECES = 10;

/** How often the same work is tried before it is given up. */
const MOST_TRIES = 2;

export const UNFINISHED = "unfinished";

/** The ending of an input for which no result could be written. */
export function unfinished(entry: Entry, cause: string): Ending {
  const error = { code: UNFINISHED, message: `${entry.name}: ${cause}`, passing: true } as const;
  const counts = { ...noCounts(), failed: 1 };
  return { entry, outcome: { name: entry.name, status: "failed", unchanged: false, counts, targets: 0, error } };
}

function divide(items: Item[]): Item[][] {
  const [only] = items;
  if (items.length === 1 && only.kind === "range") {
    return cutRange(only, Math.ceil(only.count / PIECES)).map((range) => [range]);
  }
  const length = Math.ceil(items.length / PIECES);
  return Array.from({ length: Math.ceil(items.length / length) }, (_, i) => items.slice(i * length, (i + 1) * length));
}

/** What to do about a batch that ended with this error and no report. */
export function recover(items: Item[], error: string): { batches: Item[][]; ended: Ending[] } {
  const outage = error === STORAGE_ERROR || SERVICE_ERRORS.includes(error);
  const pieces = divide(items);
  if (!outage && pieces.length > 1) return { batches: pieces, ended: [] };

  const again: Item[] = [];
  const ended: Ending[] = [];
  for (const item of items) {
    const setbacks = (item.setbacks ?? 0) + 1;
    if (setbacks < MOST_TRIES) again.push({ ...item, setbacks });
    else if (!outage && !item.fatal) again.push({ ...item, setbacks, fatal: error });
    // A recording's summary counts the frames that a lost range leaves without a result.
    else if (item.kind !== "range") ended.push(unfinished(item.entry, `its batch could not be finished (${error})`));
  }
  return { batches: again.length > 0 ? [again] : [], ended };
}
