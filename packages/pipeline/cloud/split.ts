import pMap, { pMapIterable } from "p-map";
import { PassingFailure } from "../../core/errors.ts";
import type { Frame } from "../../core/frame.ts";
import { splitStage } from "../../core/stages.ts";
import type { FrameFile } from "../../formats/format.ts";
import { openFile } from "../../formats/index.ts";
import { type Examined, examineFrame, examineInput, failureOutputs, recordOf, type Subject } from "../examine.ts";
import { readResult } from "../freshness.ts";
import { type DrawOverlay, type Job, openJob } from "../job.ts";
import { frameNumbers } from "../names.ts";
import { outcomeOf } from "../process-input.ts";
import { sumUpRecording } from "../recording.ts";
import { rangedSource } from "../source.ts";
import { requireJson } from "../storage/json.ts";
import { type Entry, IN_FLIGHT, type Storage } from "../storage/storage.ts";
import type { Batch, FileItem, Item, RangeItem } from "./batch.ts";
import { FOLDERS } from "./layout.ts";
import { type HeldPack, type Progress, type StagePack, type Ticket, writePack } from "./packs.ts";
import { cutRange, type Sizing, sizingFor } from "./sizing.ts";

/** Batches are planned from bytes. When the pixels turn out to be this many batches' worth, the rest is deferred. */
const OVERFULL = 1.25;

/** For sizing the ranges of a recording whose first frame is damaged. */
const USUAL_PIXELS = 640 * 512;

const fatalError = (error: string): PassingFailure =>
  new PassingFailure("crashed", `it ran a function out of time or memory, or crashed it (${error})`);

/** Reads a batch's frames one at a time, and gathers what the later stages need. */
class Splitter {
  readonly held: HeldPack;
  readonly pack: StagePack;
  private readonly job: Job;
  private readonly sizing: Sizing;
  private readonly taken = { frames: 0, pixels: 0, share: 0 };

  constructor(job: Job, batch: Batch) {
    this.job = job;
    this.sizing = sizingFor(batch.job.settings);
    this.held = { job: batch.job, tasks: [], report: { ended: [], deferred: [], gone: [] } };
    this.pack = { settings: batch.job.settings, frames: [] };
  }

  async take(items: Item[]): Promise<void> {
    const files = items.filter((item) => item.kind === "file");
    const examine = async (item: FileItem): Promise<{ item: FileItem; input?: Examined }> => ({
      item,
      input: this.isFull() ? undefined : await this.examine(item),
    });
    for await (const { item, input } of pMapIterable(files, examine, { concurrency: IN_FLIGHT })) {
      if (input && !this.isFull()) await this.takeFile(item, input);
      else this.defer(item);
    }
    for (const item of items) {
      if (item.kind === "range") await this.takeRange(item);
      if (item.kind === "summary") {
        const { source, frames } = item;
        this.held.tasks.push({ item, source, outputs: await sumUpRecording(this.job, source, frames) });
      }
    }
  }

  private isFull(): boolean {
    return this.taken.share >= OVERFULL;
  }

  private defer(item: Item): void {
    this.held.report.deferred.push({ ...item, pixels: Math.ceil(this.taken.pixels / this.taken.frames) });
  }

  private jobFor({ force = false }: Item): Job {
    return { ...this.job, force };
  }

  private async examine(item: FileItem): Promise<Examined> {
    if (!item.fatal) return examineInput(this.jobFor(item), item.entry);
    const source = recordOf(this.job, item.entry);
    const previous = await readResult(this.job.out, source.name);
    return { source, previous, outputs: failureOutputs(this.job, source, fatalError(item.fatal)) };
  }

  private async takeFile(item: FileItem, input: Examined): Promise<void> {
    if ("current" in input) {
      this.held.report.ended.push({ entry: item.entry, outcome: outcomeOf(input.current, true) });
    } else if ("outputs" in input) {
      this.held.tasks.push({ item, ...input });
    } else {
      const { file, entry, ...subject } = input;
      if (file.frameCount === 1) await this.takeFrame(item, subject, () => file.read(0));
      else await this.fanOut({ ...item, entry }, subject, file);
    }
  }

  private async takeFrame(item: Item, subject: Subject, read: () => Promise<Frame>): Promise<void> {
    const { source } = subject;
    try {
      const frame = await read();
      this.taken.frames++;
      this.taken.pixels += frame.values.length;
      this.taken.share += this.sizing.share(source.name, frame.values.length);
      const staged = splitStage(frame, this.job.settingsFor(source.name).settings);
      const place =
        staged.data === undefined ? { empty: staged } : { slot: this.pack.frames.push({ source, staged }) - 1 };
      this.held.tasks.push({ item, ...subject, frame, ...place });
    } catch (error) {
      this.held.tasks.push({ item, ...subject, outputs: failureOutputs(this.job, source, error) });
    }
  }

  /** Turns a recording into ranges of a batch each, which run side by side, and a summary that follows them. */
  private async fanOut(item: FileItem, subject: Subject, file: FrameFile): Promise<void> {
    const { entry, force, setbacks } = item;
    const { source } = subject;
    const pixels = await file.read(0).then(
      ({ values }) => values.length,
      () => USUAL_PIXELS,
    );
    const whole: RangeItem = { kind: "range", entry, force, source, pixels, first: 1, count: file.frameCount };
    const { deferred } = this.held.report;
    for (const range of cutRange(whole, Math.max(Math.floor(1 / this.sizing.share(entry.name, pixels)), 1))) {
      const bytes = file.extent?.(range.first - 1, range.count);
      deferred.push({ ...range, part: bytes && { ...bytes, first: range.first } });
    }
    deferred.push({ kind: "summary", entry, setbacks, source, frames: file.frameCount });
    this.held.tasks.push({ item, ...subject, recordingFrames: file.frameCount });
  }

  private open(entry: Entry, part: RangeItem["part"]): Promise<FrameFile> {
    const { input } = this.job.settingsFor(entry.name).settings;
    return openFile(rangedSource(this.job.source, entry, part), entry.name, input);
  }

  private async takeRange(item: RangeItem): Promise<void> {
    const { entry, source, first, count, part, fatal } = item;
    const examine = (frame: number): Promise<Subject | undefined> => examineFrame(this.jobFor(item), source, frame);
    const subjects = await pMap(frameNumbers(first, count), examine, { concurrency: IN_FLIGHT });
    let file: Promise<FrameFile> | undefined;
    for (const [done, subject] of subjects.entries()) {
      if (!subject) continue;
      if (this.isFull()) return this.defer({ ...item, first: first + done, count: count - done });
      await this.takeFrame(item, subject, async () => {
        if (fatal) throw fatalError(fatal);
        file ??= this.open(entry, part);
        return (await file).read(first + done - (part?.first ?? 1));
      });
    }
  }
}

/** The first stage: reads what is due, and finds each frame's regions. */
export async function splitBatch(work: Storage, ticket: Ticket, drawOverlay: DrawOverlay): Promise<Progress> {
  const batch = "id" in ticket ? await requireJson<Batch>(work, FOLDERS.batches + ticket.id) : ticket.batch;
  const splitter = new Splitter(await openJob(batch.job, drawOverlay), batch);
  await splitter.take(batch.items);
  const [held, split] = await writePack(work, splitter.held, splitter.pack);
  return { id: "id" in ticket ? ticket.id : undefined, held, stages: splitter.pack.frames.length > 0 ? [split] : [] };
}
