import { methods } from "../../core/methods/index.ts";
import { possibleMethods } from "../../core/settings.ts";
import { resolveSettings, type SettingsFile } from "../settings-file.ts";
import type { Item, RangeItem } from "./batch.ts";
import { cloudSettingsOf } from "./settings.ts";

/** Split peaks at about 27 bytes a pixel, so a full batch takes half of the memory. */
const PIXELS_PER_MB = 18_000;

/** Far below a function's 15 minutes, because a method's stated cost is rough. */
const BATCH_MS = 60_000;

/** Of the items that a batch of single frames holds, their shares may sum to this much over 1 by rounding. */
const ROUNDING = 1e-9;

export interface Sizing {
  /** What the four stages take for a frame of this input, roughly. */
  milliseconds(name: string, pixels: number): number;
  /** How much of a batch such a frame takes: by count, by memory or by time, whichever is most. */
  share(name: string, pixels: number): number;
}

export function sizingFor(file: SettingsFile): Sizing {
  const { batchFrames, memory } = cloudSettingsOf(file);
  const settingsFor = resolveSettings(file);
  const milliseconds: Sizing["milliseconds"] = (name, pixels) => {
    const costs = possibleMethods(settingsFor(name).settings).map((method) => methods[method].msPerMegapixel);
    return (Math.max(...costs) * pixels) / 1e6;
  };
  return {
    milliseconds,
    share: (name, pixels) =>
      Math.max(1 / batchFrames, pixels / (memory * PIXELS_PER_MB), milliseconds(name, pixels) / BATCH_MS),
  };
}

/** A listing gives only bytes, and a compressed 16-bit frame has about one for each pixel. */
export function pixelsOf({ pixels, entry }: Item): number {
  return pixels ?? entry.size;
}

function shareOf(item: Item, sizing: Sizing): number {
  if (item.kind === "summary") return sizing.share(item.entry.name, item.frames);
  return (item.kind === "range" ? item.count : 1) * sizing.share(item.entry.name, pixelsOf(item));
}

/** Gathers items, in order, into batches. An item that is too large for any goes alone. */
export class Batcher {
  readonly batches: Item[][] = [];
  private readonly sizing: Sizing;
  private filled = Infinity;

  constructor(sizing: Sizing) {
    this.sizing = sizing;
  }

  add(item: Item): void {
    const share = shareOf(item, this.sizing);
    if (this.filled + share > 1 + ROUNDING) {
      this.batches.push([]);
      this.filled = 0;
    }
    this.batches[this.batches.length - 1].push(item);
    this.filled += share;
  }
}

export function intoBatches(items: Item[], sizing: Sizing): Item[][] {
  const batcher = new Batcher(sizing);
  for (const item of items) batcher.add(item);
  return batcher.batches;
}

/** Ranges of at most `length` frames that together make up the range. */
export function cutRange(range: RangeItem, length: number): RangeItem[] {
  return Array.from({ length: Math.ceil(range.count / length) }, (_, index) => ({
    ...range,
    first: range.first + index * length,
    count: Math.min(length, range.count - index * length),
  }));
}
