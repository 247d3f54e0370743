import { FOLDERS } from "../../packages/pipeline/cloud/layout.ts";

/** A failed execution can be redriven for 14 days, and needs its batches and ledgers for as long. */
const EXPIRY_DAYS = { packs: 1, batches: 15, reports: 15, ledgers: 15 } as const;

export type Buckets = Record<"uploads" | "results" | "work", sst.aws.Bucket>;

function keep(_: unknown, options: $util.CustomResourceOptions): undefined {
  options.retainOnDelete = true;
}

/** Private, encrypted and TLS-only; and it stays so, with its content, when the stack is removed. */
function bucket(name: string, args: sst.aws.BucketArgs = {}): sst.aws.Bucket {
  const made = new sst.aws.Bucket(name, {
    ...args,
    cors: false,
    enforceHttps: true,
    transform: {
      bucket(own, options) {
        own.forceDestroy = false;
        keep(own, options);
      },
      policy: keep,
      publicAccessBlock: keep,
      versioning: keep,
      lifecycle: keep,
    },
  });
  new aws.s3.BucketServerSideEncryptionConfiguration(
    `${name}Encryption`,
    { bucket: made.name, rules: [{ applyServerSideEncryptionByDefault: { sseAlgorithm: "AES256" } }] },
    { retainOnDelete: true },
  );
  return made;
}

export function defineBuckets(): Buckets {
  const lifecycle = Object.entries(EXPIRY_DAYS).map(([id, days]) => ({
    id,
    prefix: FOLDERS[id as keyof typeof EXPIRY_DAYS],
    expiresIn: `${days} days` as const,
  }));
  return {
    uploads: bucket("Uploads", { versioning: true }),
    results: bucket("Results"),
    work: bucket("Work", { lifecycle }),
  };
}
