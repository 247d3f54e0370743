import * as z from "zod";

const notification = z.object({
  /** The test event that S3 sends to a new queue has none. */
  Records: z
    .array(
      z.object({
        eventName: z.string(),
        s3: z.object({ bucket: z.object({ name: z.string() }), object: z.object({ key: z.string() }) }),
      }),
    )
    .default([]),
});

/** The names, within an s3:// place, of the objects whose creation a notification announces. */
export function createdNames(body: string, place: string): string[] {
  return notification
    .parse(JSON.parse(body))
    .Records.filter(({ eventName }) => eventName.includes("ObjectCreated:"))
    .map(({ s3 }) => `s3://${s3.bucket.name}/${decodeURIComponent(s3.object.key.replaceAll("+", " "))}`)
    .filter((address) => address.startsWith(place))
    .map((address) => address.slice(place.length));
}
