import type { Deployment } from "../packages/pipeline/cloud/deployment.ts";
import { FOLDERS } from "../packages/pipeline/cloud/layout.ts";
import type { FunctionName } from "./functions.ts";

export interface Permission {
  actions: string[];
  resources: string[];
}

/** What the functions touch. Places are s3:// addresses. */
export interface Surroundings {
  partition: string;
  work: string;
  places: Deployment["places"];
  galleries: string[];
  kmsKey?: string;
}

export const withSlash = (place: string): string => place.replace(/\/?$/, "/");

/** Each function's rights to storage. None may write or delete a source. */
export function storagePermissions(name: FunctionName, around: Surroundings): Permission[] {
  const { partition, work, places, galleries, kmsKey } = around;
  const arn = (path: string): string => `arn:${partition}:s3:::${path}`;
  const pathOf = (place: string): string => withSlash(place).slice("s3://".length);
  const on = (where: string[], ...actions: string[]): Permission => ({
    actions: actions.map((action) => `s3:${action}`),
    resources: where.map((place) => arn(`${pathOf(place)}*`)),
  });
  // Without the right to list a bucket, a missing object is "access denied" and cannot be told from a forbidden one.
  const list = (...where: string[]): Permission => ({
    actions: ["s3:ListBucket"],
    resources: [...new Set(where.map((place) => arn(pathOf(place).split("/")[0])))],
  });
  const inWork = (...folders: (keyof typeof FOLDERS)[]): string[] => folders.map((folder) => work + FOLDERS[folder]);

  const reached = name === "start" ? [places.uploads] : Object.values(places);
  const sources = reached.flatMap((place) => place?.source ?? []);
  const results = reached.flatMap((place) => place?.out ?? []);
  const descriptions = galleries.length > 0 ? results.map((out) => `${out}.heatmask/galleries/`) : [];
  const decrypt = { actions: ["kms:Decrypt"], resources: kmsKey ? [kmsKey] : [] };
  const describeGalleries = [
    on(galleries, "GetObject", "GetObjectVersion"),
    // An address without a final slash is first looked up as a file.
    { actions: ["s3:GetObject"], resources: galleries.map((place) => arn(place.slice("s3://".length))) },
    on(descriptions, "GetObject", "PutObject"),
    ...(galleries.length > 0 ? [decrypt] : []),
  ];
  const passPacks = [on(inWork("packs"), "GetObject", "PutObject")];

  const permissions: Record<FunctionName, Permission[]> = {
    start: [
      on([...inWork("deployments"), ...sources, ...results], "GetObject"),
      list(...sources, ...results, ...galleries),
      ...describeGalleries,
    ],
    plan: [
      on(inWork("deployments"), "GetObject"),
      on(inWork("ledgers", "runs"), "GetObject", "PutObject"),
      on(inWork("batches"), "PutObject"),
      list(work, ...sources, ...galleries, ...descriptions),
      ...describeGalleries,
    ],
    split: [
      on(sources, "GetObject", "GetObjectVersion"),
      on([...inWork("batches"), ...results], "GetObject"),
      on(inWork("packs"), "PutObject"),
      list(...sources, ...results),
      decrypt,
    ],
    features: passPacks,
    solve: passPacks,
    finish: [
      on(inWork("packs"), "GetObject", "DeleteObject"),
      on(inWork("reports"), "PutObject"),
      on([...sources, ...descriptions], "GetObject"),
      on(results, "PutObject", "DeleteObject"),
      list(...sources),
    ],
    tally: [
      on(inWork("reports"), "GetObject"),
      on(inWork("ledgers", "batches"), "GetObject", "PutObject"),
      on(inWork("runs"), "PutObject"),
      list(work),
    ],
  };
  return permissions[name].filter(({ resources }) => resources.length > 0);
}
