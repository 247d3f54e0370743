import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pMap, { pMapSkip } from "p-map";
import { InputError, messageOf } from "../core/errors.ts";
import { type Input, listInput } from "../pipeline/inputs.ts";
import { type JobSpec, prepareJob } from "../pipeline/job.ts";
import { resolveSettings } from "../pipeline/settings-file.ts";
import { isS3 } from "../pipeline/storage/index.ts";
import type { Entry, Storage } from "../pipeline/storage/storage.ts";
import { type Crew, hireCrew } from "./crew.ts";
import { beginExtraction, type ExtractAllOptions } from "./extract-all.ts";
import { openFrames } from "./read.ts";

export interface WatchOptions extends Omit<ExtractAllOptions, "onStart"> {
  /** Ends the watch, once the files in hand are done. */
  signal: AbortSignal;
  /** The inputs have been checked, and the watch begins. */
  onReady?: () => void;
  /** Told of what the watch outlives, such as a server that is down. */
  onTrouble?: (text: string) => void;
  /** Milliseconds between looks. A file in a folder must be the same at two of them. Default: 1000. */
  interval?: number;
}

/** In intervals: how long a file that cannot be read yet may rest before it counts as damaged. */
const PATIENCE = 10;

/** In intervals: when a failure with a passing cause is tried again. */
const RETRY_AFTER = 60;

/** A large place is listed for at most a fifth of the time. */
const REST_PER_LISTING = 4;

interface Sighting {
  input: Input;
  entry: Entry;
  /** When it is next to be done; never, once it is. */
  due: number;
  /** Until when it is given time to become readable. */
  patientUntil: number;
}

/** Polls, because change events do not cross network mounts, and S3 servers have no common way to send them. */
class Watcher {
  private sightings = new Map<string, Sighting>();
  private readonly collisions = new Set<string>();
  private readonly inputs: Input[];
  private readonly out: Storage;
  private readonly options: WatchOptions;
  private readonly interval: number;
  private spec: JobSpec;
  private looks = 0;

  constructor(inputs: Input[], out: Storage, spec: JobSpec, options: WatchOptions) {
    this.inputs = inputs;
    this.out = out;
    this.spec = spec;
    this.options = options;
    this.interval = options.interval ?? 1000;
  }

  async run(crew: Crew): Promise<void> {
    const { signal, onTrouble } = this.options;
    let trouble = "";
    while (!signal.aborted) {
      const started = performance.now();
      let rest = this.interval;
      try {
        const due = await this.look(started);
        rest = Math.max(rest, REST_PER_LISTING * (performance.now() - started));
        if (due.length > 0) await this.work(due, crew);
        trouble = "";
      } catch (error) {
        if (messageOf(error) !== trouble) onTrouble?.(`${messageOf(error)}; trying again`);
        trouble = messageOf(error);
      }
      await sleep(rest, undefined, { signal }).catch(() => {});
    }
  }

  private async *entriesOf(input: Input): AsyncIterable<Entry> {
    if (!input.file) return yield* listInput(input, this.out);
    const entry = await input.storage.stat(input.file.name);
    if (entry) yield entry;
  }

  private firstSight(input: Input, entry: Entry, now: number): Sighting {
    // An object appears whole, and a file may be growing.
    if (isS3(input.storage.place)) return { input, entry, due: now, patientUntil: 0 };
    return { input, entry, due: now + 1, patientUntil: this.looks > 0 ? now + PATIENCE * this.interval : 0 };
  }

  private async look(now: number): Promise<Sighting[]> {
    const sightings = new Map<string, Sighting>();
    for (const input of this.inputs) {
      for await (const entry of this.entriesOf(input)) {
        const known = this.sightings.get(entry.name);
        const unchanged = known?.input === input && known.entry.stamp === entry.stamp;
        const rival = sightings.get(entry.name) ?? (known?.input === input ? undefined : known);
        if (rival && (await rival.input.storage.stat(entry.name))) this.passOver(input, entry, rival);
        else sightings.set(entry.name, unchanged ? known : this.firstSight(input, entry, now));
      }
    }
    this.sightings = sightings;
    this.looks++;
    return [...sightings.values()].filter(({ due }) => due <= now);
  }

  private passOver({ storage }: Input, { name }: Entry, owner: Sighting): void {
    const text = `${name} in ${storage.place} is left alone: its results would replace those from ${owner.input.storage.place}`;
    if (!this.collisions.has(text)) this.options.onTrouble?.(text);
    this.collisions.add(text);
  }

  /** A writer that pauses leaves a file whose last frame cannot be read. */
  private async isUnfinished({ input, entry, patientUntil }: Sighting): Promise<boolean> {
    if (performance.now() >= patientUntil) return false;
    try {
      const { settings } = resolveSettings(this.spec.settings)(entry.name);
      const { file } = await openFrames(join(input.storage.place, entry.name), settings.input);
      await file.read(file.frameCount - 1);
      return false;
    } catch (error) {
      return !(error instanceof InputError) || error.status === "failed";
    }
  }

  private async work(due: Sighting[], crew: Crew): Promise<void> {
    const spec = await prepareJob(this.spec);
    // A changed gallery makes every result stale.
    if (JSON.stringify(spec) !== JSON.stringify(this.spec)) for (const each of this.sightings.values()) each.due = 0;
    this.spec = spec;
    const extract = async (sighting: Sighting): Promise<typeof pMapSkip> => {
      if (this.options.signal.aborted || (await this.isUnfinished(sighting))) return pMapSkip;
      const outcome = await crew.run({ ...spec, source: sighting.input.storage.place }, sighting.entry);
      sighting.due = outcome.error?.passing ? performance.now() + RETRY_AFTER * this.interval : Infinity;
      this.options.onOutcome?.(outcome);
      return pMapSkip;
    };
    // All must have ended before the next look, or two could write one file's results at once.
    await pMap(due, extract, { concurrency: crew.capacity, stopOnError: false }).catch((error: AggregateError) => {
      throw error.errors[0];
    });
  }
}

/** Brings the results up to date as `extractAll` does, and keeps them so until the signal is given. */
export async function watch(names: string[], options: WatchOptions): Promise<void> {
  const { inputs, out, spec, jobs, remote } = await beginExtraction(names, options);
  const crew = hireCrew(jobs, remote);
  options.onReady?.();
  await new Watcher(inputs, out, spec, options).run(crew).finally(() => crew.close());
}
