import pMap from "p-map";
import { seededRandom } from "../../core/numeric/random.ts";
import { currentResult } from "../examine.ts";
import { workFilter } from "../inputs.ts";
import type { Job } from "../job.ts";
import { frameTotal, outcomeOf } from "../process-input.ts";
import type { SettingsFile } from "../settings-file.ts";
import { type Entry, IN_FLIGHT } from "../storage/storage.ts";
import { dollars } from "./prices.ts";
import { cloudSettingsOf } from "./settings.ts";
import { sizingFor } from "./sizing.ts";

/** How many files' results are looked at. Of a larger source, a random sample stands for the rest. */
const SAMPLE = 2000;

/** Decoding, levelling, packs and requests, beside the method's own time. */
const OVERHEAD = { msPerFrame: 15, msPerMegapixel: 200 };

/** What a batch costs, beside its frames, and what a round does. */
const PER_BATCH = { get: 6, put: 5, transitions: 6, invocations: 4 };

/** A recording's frames are not known before it is opened, so it is taken to hold frames of this size. */
const RECORDING = { name: /\.(seq|csq)$/i, frameBytes: 640 * 512 * 2 };

export interface Estimate {
  files: number;
  bytes: number;
  frames: number;
  /** Frames whose results are missing or stale. */
  left: number;
  /** Whether `frames` and `left` come from a sample. */
  sampled: boolean;
  dollars: number;
}

async function survey(job: Job, prefix?: string): Promise<{ files: number; bytes: number; sample: Entry[] }> {
  const isWork = workFilter(job.source, job.out);
  const random = seededRandom(0);
  const found = { files: 0, bytes: 0, sample: [] as Entry[] };
  for await (const entry of job.source.list({ prefix })) {
    if (!isWork(entry.name)) continue;
    found.bytes += entry.size;
    const slot = ++found.files <= SAMPLE ? found.files - 1 : random.index(found.files);
    if (slot < SAMPLE) found.sample[slot] = entry;
  }
  return found;
}

/** What a bulk run would do and cost, from a listing and the results that are there. No source is read. */
export async function estimateRun(job: Job, settings: SettingsFile, prefix?: string): Promise<Estimate> {
  const { files, bytes, sample } = await survey(job, prefix);
  const sizing = sizingFor(settings);
  const scale = files / Math.max(sample.length, 1);
  const sums = { frames: 0, left: 0, batches: 0, milliseconds: 0, pictures: 0 };
  const add = async (entry: Entry): Promise<void> => {
    const { name, size } = entry;
    const current = await currentResult(job, entry);
    const guessed = RECORDING.name.test(name) ? Math.max(Math.round(size / RECORDING.frameBytes), 1) : 1;
    const frames = current ? frameTotal(outcomeOf(current, true).counts) : guessed;
    const [weight, pixels] = [scale * frames, size / frames];
    sums.frames += weight;
    sums.batches += weight * sizing.share(name, pixels);
    sums.milliseconds += weight * OVERHEAD.msPerFrame;
    if (current) return;
    const { overlay, edges } = job.settingsFor(name).settings;
    sums.left += weight;
    sums.pictures += weight * (1 + Number(overlay) + Number(edges.write));
    sums.milliseconds += weight * (sizing.milliseconds(name, pixels) + (OVERHEAD.msPerMegapixel * pixels) / 1e6);
  };
  await pMap(sample, add, { concurrency: IN_FLIGHT });

  const batches = Math.ceil(sums.batches) + 1;
  const price = dollars({
    requests: {
      get: 2 * sums.frames + batches * PER_BATCH.get,
      head: sums.left,
      put: sums.left + sums.pictures + batches * PER_BATCH.put,
      list: Math.ceil(files / 1000),
    },
    transitions: batches * PER_BATCH.transitions,
    invocations: batches * PER_BATCH.invocations,
    gbSeconds: (sums.milliseconds / 1000) * (cloudSettingsOf(settings).memory / 1024),
  });
  const [frames, left] = [Math.round(sums.frames), Math.round(sums.left)];
  return { files, bytes, frames, left, sampled: files > SAMPLE, dollars: Number(price.toPrecision(3)) };
}
