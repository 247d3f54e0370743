import { randomUUID } from "node:crypto";

/** The folders of the work place. Policies and expiry rules go by them. */
export const FOLDERS = {
  deployments: "deployments/",
  ledgers: "ledgers/",
  batches: "batches/",
  packs: "packs/",
  reports: "reports/",
  runs: "runs/",
};

/** Nothing that one function hands to another is ever overwritten, so a retry cannot mix two attempts. */
export const freshId = (): string => randomUUID();

export const summaryName = (run: string): string => `${FOLDERS.runs}${run}/summary.json`;
export const failuresFolder = (run: string): string => `${FOLDERS.runs}${run}/failures/`;
