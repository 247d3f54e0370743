import type { SQSEvent } from "aws-lambda";

/** A notification as S3 words it. */
export function objectCreated(bucket: string, key: string): string {
  const encoded = encodeURIComponent(key).replaceAll("%2F", "/").replaceAll("%20", "+");
  const s3 = { bucket: { name: bucket }, object: { key: encoded } };
  return JSON.stringify({ Records: [{ eventSource: "aws:s3", eventName: "ObjectCreated:Put", s3 }] });
}

/** A delivery from the queue, with the fields that the starter reads. Messages are named by their positions. */
export function delivery(bodies: string[], receiveCount = 1): SQSEvent {
  const attributes = { ApproximateReceiveCount: String(receiveCount) };
  return { Records: bodies.map((body, index) => ({ messageId: String(index), body, attributes })) } as SQSEvent;
}
