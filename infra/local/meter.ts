import type { Usage } from "../../packages/pipeline/cloud/prices.ts";
import { requestCounts } from "../../packages/pipeline/storage/storage.ts";
import { ONE_CORE_MB } from "../functions.ts";

/** Milliseconds. */
interface Times {
  wall: number;
  /** On all of this process's threads. */
  cpu: number;
  /** With nothing to do but wait for storage. */
  idle: number;
}

function now(): Times {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now(), cpu: (user + system) / 1000, idle: performance.eventLoopUtilization().idle };
}

/** Express charges for steps of 100 ms, in blocks of 64 MB. One block holds these executions. */
const EXPRESS_STEP = { milliseconds: 100, gb: 1 / 16 };

/**
 * Counts what AWS would charge for. An invocation lasts its CPU time, stretched where its memory buys less than a
 * core, and the time that it waits. Time in which other programs had the processor is neither.
 */
export class Meter {
  transitions = 0;
  invocations = 0;
  gbSeconds = 0;
  /** The part of `gbSeconds` that was spent waiting. */
  waitingGbSeconds = 0;
  expressExecutions = 0;
  expressGbSeconds = 0;
  private readonly before = { ...requestCounts };
  /** Sums over the invocations so far, to take one that another waits for out of that one's times. */
  private readonly inner: Times & { billed: number } = { wall: 0, cpu: 0, idle: 0, billed: 0 };

  /** Invocations may nest, but must not otherwise overlap. */
  async invocation<T>(memory: number, work: () => Promise<T>): Promise<T> {
    const [start, innerAtStart] = [now(), { ...this.inner }];
    try {
      return await work();
    } finally {
      const end = now();
      const own = (key: keyof Times): number => end[key] - start[key] - (this.inner[key] - innerAtStart[key]);
      const [wall, cpu, idle] = [own("wall"), own("cpu"), own("idle")];
      const waiting = Math.max(Math.min(idle, wall - cpu), 0);
      const billed = Math.ceil(cpu * Math.max(ONE_CORE_MB / memory, 1) + waiting);
      const awaited = this.inner.billed - innerAtStart.billed;
      this.invocations++;
      this.gbSeconds += ((billed + awaited) / 1000) * (memory / 1024);
      this.waitingGbSeconds += (waiting / 1000) * (memory / 1024);
      this.inner.wall += wall;
      this.inner.cpu += cpu;
      this.inner.idle += idle;
      this.inner.billed += billed;
    }
  }

  /** An Express execution lasts as long as its functions. */
  async express<T>(work: () => Promise<T>): Promise<T> {
    const before = this.inner.billed;
    const ended = await work();
    const steps = Math.max(Math.ceil((this.inner.billed - before) / EXPRESS_STEP.milliseconds), 1);
    this.expressExecutions++;
    this.expressGbSeconds += ((steps * EXPRESS_STEP.milliseconds) / 1000) * EXPRESS_STEP.gb;
    return ended;
  }

  usage(): Usage {
    const { transitions, invocations, gbSeconds, expressExecutions, expressGbSeconds, before } = this;
    const { get, head, put, list } = requestCounts;
    const requests = {
      get: get - before.get,
      head: head - before.head,
      put: put - before.put,
      list: list - before.list,
    };
    return { requests, transitions, invocations, gbSeconds, expressExecutions, expressGbSeconds };
  }
}
