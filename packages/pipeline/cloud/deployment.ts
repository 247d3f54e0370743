import { UsageError } from "../../core/errors.ts";
import type { JobSpec } from "../job.ts";
import type { SettingsFile } from "../settings-file.ts";
import { openStorage } from "../storage/index.ts";
import { requireJson } from "../storage/json.ts";
import type { Storage } from "../storage/storage.ts";

export const SOURCE_NAMES = ["archive", "uploads"] as const;
export type SourceName = (typeof SOURCE_NAMES)[number];

/** What a stack works on. It is kept in the work place, being too large for a function's environment. */
export interface Deployment {
  settings: SettingsFile;
  places: Partial<Record<SourceName, Pick<JobSpec, "source" | "out">>>;
}

/** What a deploy leaves in .sst/outputs.json. */
export interface StackOutputs {
  uploads: string;
  results: string;
  work: string;
  /** The Deployment's name in the work place. */
  deployment: string;
  bulkMachine: string;
  deadLetterQueue: string;
  alarmTopic: string;
  devicePolicy: string;
}

export function jobOf({ settings, places }: Deployment, from: SourceName): JobSpec {
  const place = places[from];
  if (!place) throw new UsageError(`this stack has no ${from}; it reads ${Object.keys(places).join(" and ")}`);
  return { ...place, settings };
}

/** One of the variables that the stack gives its functions. */
export function variable(name: "WORK" | "DEPLOYMENT" | "UPLOAD_MACHINE" | "BULK_MACHINE"): string {
  const value = process.env[`HEATMASK_${name}`];
  if (!value) throw new Error(`HEATMASK_${name} is not set`);
  return value;
}

export function openWork(): Promise<Storage> {
  return openStorage(variable("WORK"));
}

let loaded: { name: string; deployment: Deployment } | undefined;

/** A deployment's name changes with its content, so a warm function reads it once. */
export async function loadDeployment(): Promise<Deployment> {
  const name = variable("DEPLOYMENT");
  if (loaded?.name !== name) loaded = { name, deployment: await requireJson(await openWork(), name) };
  return loaded.deployment;
}
