import pMap, { pMapSkip } from "p-map";
import type { EdgeSettings } from "../core/edges/settings.ts";
import { InputError } from "../core/errors.ts";
import type { Frame } from "../core/frame.ts";
import type { Mask } from "../core/image/image.ts";
import { encodeGreyPng } from "../formats/grey-png.ts";
import { readResult } from "../pipeline/freshness.ts";
import { listInput, openInputs } from "../pipeline/inputs.ts";
import { SUFFIXES, stemOf } from "../pipeline/names.ts";
import { frameSettings, type Settings, type SettingsInput } from "../pipeline/settings.ts";
import { parseSettings, resolveSettings, type SettingsFile } from "../pipeline/settings-file.ts";
import { openStorage } from "../pipeline/storage/index.ts";
import type { Entry, Storage } from "../pipeline/storage/storage.ts";
import { eachFrame } from "./each-frame.ts";
import { type FrameInput, readFrame } from "./read.ts";

export type EdgesOptions = Partial<Omit<EdgeSettings, "write">> & {
  input?: SettingsInput["input"];
  /** Which frame of a recording, counting from 1. Default: the first. */
  frame?: number;
};

export interface EdgesAllOptions {
  /** A folder or s3://bucket/prefix. */
  out: string;
  settings?: SettingsFile;
  /** Files in hand at once. Default: 4. */
  jobs?: number;
  /** Told of each frame or file that has no edge map. The message names it. */
  onTrouble?: (status: "failed" | "skipped", message: string) => void;
}

/** Frames by status, and the other files. */
export type EdgesSummary = Record<"ok" | "failed" | "skipped" | "ignored", number>;

async function detect(frame: Frame, settings: Settings): Promise<Mask> {
  return (await import("../core/edges/index.ts")).findEdges(frame, settings.edges);
}

/** One frame's edges, one pixel wide, as 0 or 255. Writes nothing. */
export async function edges(source: FrameInput, { frame, input, ...own }: EdgesOptions = {}): Promise<Mask> {
  const settings = parseSettings(frameSettings, { input, edges: own });
  return detect((await readFrame(source, settings.input, frame)).frame, settings);
}

/** Whether `extract` wrote this edge map. Its JSON then says how, and the map must stay as it is. */
async function belongsToResult(out: Storage, stem: string): Promise<boolean> {
  return (await readResult(out, stem))?.files?.includes("edges") ?? false;
}

async function writeMap(out: Storage, stem: string, map: Mask): Promise<void> {
  const [name, png] = [stem + SUFFIXES.edges, await encodeGreyPng(map)];
  if (!(await belongsToResult(out, stem))) return out.write(name, png);
  if (!(await out.read(name))?.bytes.equals(png)) {
    throw new InputError("taken", `another ${name} is part of a result of extract; rerun that, or write elsewhere`);
  }
}

/** Removes the map of a frame that has none now, and tells whether there was one. */
async function removeMap(out: Storage, stem: string): Promise<boolean> {
  if (!(await out.stat(stem + SUFFIXES.edges))) return false;
  if (!(await belongsToResult(out, stem))) await out.remove(stem + SUFFIXES.edges);
  return true;
}

/** Writes NAME.edges.png for every frame of these files, folders and S3 prefixes. */
export async function edgesAll(names: string[], options: EdgesAllOptions): Promise<EdgesSummary> {
  const settingsFor = resolveSettings(options.settings ?? {});
  const out = await openStorage(options.out);
  const inputs = await openInputs(names, out);
  const summary: EdgesSummary = { ok: 0, failed: 0, skipped: 0, ignored: 0 };

  async function doFile([storage, entry]: [Storage, Entry]): Promise<typeof pMapSkip> {
    const { settings } = settingsFor(entry.name);
    const write = async (frame: Frame, number?: number): Promise<void> =>
      writeMap(out, stemOf(entry.name, number), await detect(frame, settings));
    let last = 0;
    for await (const attempt of eachFrame(storage, entry, settings, write)) {
      summary[attempt.status]++;
      last = attempt.frame ?? 0;
      if (attempt.status === "ok") continue;
      options.onTrouble?.(attempt.status, attempt.error.message);
      if (attempt.error.passing) last = Infinity;
      else await removeMap(out, stemOf(entry.name, attempt.frame));
    }
    // The file may have been a single frame before, or a longer recording.
    if (last > 0 && last < Infinity) await removeMap(out, entry.name);
    while (last < Infinity && (await removeMap(out, stemOf(entry.name, last + 1)))) last++;
    return pMapSkip;
  }

  async function* files(): AsyncIterable<[Storage, Entry]> {
    for (const input of inputs) {
      for await (const entry of listInput(input, out, () => summary.ignored++)) yield [input.storage, entry];
    }
  }
  await pMap(files(), doFile, { concurrency: options.jobs ?? 4 });
  return summary;
}
