import * as z from "zod";

export const S3_PLACE = /^s3:\/\/[a-z0-9][a-z0-9.-]{1,61}[a-z0-9](\/[^*?$]*)?$/;
const RETENTION_DAYS = [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 3653] as const;

const archive = z.strictObject({
  place: z.string().regex(S3_PLACE, "must be s3://bucket or s3://bucket/prefix").describe("It is only ever read"),
  kmsKey: z
    .string()
    .regex(/^arn:[\w-]+:kms:[\w-]+:\d{12}:key\/[\w-]+$/, "must be a KMS key's ARN")
    .optional()
    .describe("The key that its objects are encrypted with"),
});

/** The `cloud` group of a settings file. It shapes the deployment, and never a result. */
export const cloudSettings = z.strictObject({
  archive: archive.optional().describe("An existing bucket or prefix for bulk runs"),
  schedule: z
    .string()
    .regex(
      /^(rate\([1-9]\d* (minute|hour|day)s?\)|cron\((\S+ ){5}\S+\))$/,
      "must be like rate(7 days) or cron(0 3 ? * SUN *)",
    )
    .optional()
    .describe("When to redo what is missing or stale, in UTC; never by default"),
  alarmEmail: z.email().optional().describe("Subscribed to the alarms"),
  batchFrames: z.int().min(1).max(1000).default(250).describe("The most frames in one batch"),
  memory: z.int().min(1769).max(10_240).default(1769).describe("MB for each stage's function; 1,769 is one whole core"),
  bulkConcurrency: z.int().min(1).max(1000).default(100).describe("Batches that one bulk run works on at once"),
  uploadConcurrency: z.int().min(2).max(1000).default(50).describe("Batches of uploads worked on at once"),
  maxFailedPercent: z.number().min(0).max(100).default(10).describe("A bulk run stops when more of its frames fail"),
  logDays: z.literal(RETENTION_DAYS).default(30).describe("How long logs are kept"),
});

export type CloudSettings = z.output<typeof cloudSettings>;

export function cloudSettingsOf({ cloud = {} }: { cloud?: z.input<typeof cloudSettings> }): CloudSettings {
  return cloudSettings.parse(cloud);
}
