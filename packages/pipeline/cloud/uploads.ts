import pMap from "p-map";
import { messageOf } from "../../core/errors.ts";
import { currentResult } from "../examine.ts";
import { sha256 } from "../hash.ts";
import { workFilter } from "../inputs.ts";
import type { Job, JobSpec } from "../job.ts";
import { IN_FLIGHT } from "../storage/storage.ts";
import { fileItem, type Item, partDue } from "./batch.ts";
import { runBatch, startRun } from "./executions.ts";
import { createdNames } from "./notifications.ts";
import { intoBatches, pixelsOf, type Sizing, sizingFor } from "./sizing.ts";
import { STARTING_SECONDS } from "./terms.ts";

/** What an upload may be expected to take, and to weigh, for the Express machine. */
const EXPRESS = { milliseconds: 5000, bytes: 32 << 20 };

export interface Message {
  id: string;
  body: string;
  redelivered: boolean;
}

export interface Starter {
  spec: JobSpec;
  job: Job;
  machines: { upload: string; bulk: string };
  onTrouble(text: string): void;
}

/** A file that messages announce. Whatever version they name, it is the newest that is done. */
interface Upload {
  name: string;
  messages: Message[];
  /** Whether it has its result, or needs none. */
  settled: boolean;
}

function fitsExpress(item: Item, sizing: Sizing): boolean {
  const { name, size } = item.entry;
  const pixels = item.kind === "summary" ? 0 : pixelsOf(item) * (item.kind === "range" ? item.count : 1);
  return size <= EXPRESS.bytes && sizing.milliseconds(name, pixels) <= EXPRESS.milliseconds;
}

/** The uploads of one delivery from the queue, each unsettled until something shows that it is done. */
class Delivery {
  private readonly uploads = new Map<string, Upload>();
  private readonly unreadable: Message[] = [];
  private readonly starter: Starter;
  private readonly sizing: Sizing;
  private readonly deadline = performance.now() + 1000 * STARTING_SECONDS;

  constructor(starter: Starter, messages: Message[]) {
    this.starter = starter;
    this.sizing = sizingFor(starter.spec.settings);
    const { source, out } = starter.job;
    const isWork = workFilter(source, out);
    for (const message of messages) {
      try {
        for (const name of createdNames(message.body, source.place).filter(isWork))
          this.uploadOf(name).messages.push(message);
      } catch (error) {
        starter.onTrouble(`message ${message.id} is no S3 notification: ${messageOf(error)}`);
        this.unreadable.push(message);
      }
    }
  }

  private uploadOf(name: string): Upload {
    const upload = this.uploads.get(name) ?? { name, messages: [], settled: false };
    this.uploads.set(name, upload);
    return upload;
  }

  /** The messages that must come again. */
  unsettled(): Message[] {
    const open = [...this.uploads.values()].filter(({ settled }) => !settled);
    return [...new Set([...this.unreadable, ...open.flatMap(({ messages }) => messages)])];
  }

  async work(): Promise<void> {
    const due = await pMap(this.uploads.values(), (upload) => this.look(upload), { concurrency: IN_FLIGHT });
    let items: Item[] = due.flat();
    while (items.length > 0) items = await this.round(items);
  }

  private async look(upload: Upload): Promise<Item[]> {
    const { job } = this.starter;
    try {
      const entry = await job.source.stat(upload.name);
      // Split makes this check too, but a file that was handed over never reaches it from here.
      const again = upload.messages.some(({ redelivered }) => redelivered);
      upload.settled = !entry || (again && (await currentResult(job, entry)) !== undefined);
      return entry && !upload.settled ? [fileItem(entry)] : [];
    } catch (error) {
      this.starter.onTrouble(messageOf(error));
      return [];
    }
  }

  /** Runs one batch, or hands over what is too large for that, and gives what is left to do. */
  private async round(items: Item[]): Promise<Item[]> {
    const late = performance.now() > this.deadline;
    const large = items.filter((item) => late || !fitsExpress(item, this.sizing));
    if (large.length > 0) return this.handOver(large, items);

    const { due, waiting } = partDue(items);
    const [batch, ...later] = intoBatches(due, this.sizing);
    const rest = [...later.flat(), ...waiting];
    const report = await runBatch(this.starter.machines.upload, { job: this.starter.spec, items: batch });
    if ("error" in report) {
      this.starter.onTrouble(`a batch of ${batch.length} failed (${report.error}), and goes to the bulk machine`);
      // The execution may have died between spoiling a newer result and noticing that it had.
      return this.handOver(
        batch.map((item) => ({ ...item, force: true })),
        rest,
      );
    }
    for (const name of report.gone) this.uploadOf(name).settled = true;
    for (const { outcome } of report.ended) this.uploadOf(outcome.name).settled = !outcome.error?.passing;
    return [...rest, ...report.deferred];
  }

  /** Gives whole files to the bulk machine, and gives the other files' items. The messages stay until it is done. */
  private async handOver(items: Item[], others: Item[]): Promise<Item[]> {
    const files = new Map(items.map((item) => [item.entry.name, item]));
    for (const [name, { entry, force }] of files) {
      const run = `upload-${sha256(JSON.stringify([this.uploadOf(name).messages[0].id, entry])).slice(0, 32)}`;
      await startRun(this.starter.machines.bulk, run, { from: "uploads", only: [entry], force, maxFailedPercent: 100 });
    }
    return others.filter(({ entry }) => !files.has(entry.name));
  }
}

/** Brings the results of announced uploads up to date, and gives the messages that may not be deleted yet. */
export async function receiveUploads(starter: Starter, messages: Message[]): Promise<Message[]> {
  const delivery = new Delivery(starter, messages);
  await delivery.work().catch((error: unknown) => starter.onTrouble(messageOf(error)));
  return delivery.unsettled();
}
