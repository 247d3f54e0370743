import { hasFrameExtension } from "../formats/extensions.ts";

/** What is written beside a frame's JSON, by the suffix that each adds to the frame's name. */
export const SUFFIXES = { mask: ".mask.png", overlay: ".overlay.jpg", labels: ".labels.png", edges: ".edges.png" };

export type OutputKind = keyof typeof SUFFIXES;

export const OUTPUT_KINDS = Object.keys(SUFFIXES) as OutputKind[];

/** What a frame's outputs start with. `frame` counts from 1, and only recordings have one. */
export function stemOf(name: string, frame?: number): string {
  return frame === undefined ? name : `${name}.${String(frame).padStart(6, "0")}`;
}

export function* frameNumbers(first: number, count: number): Iterable<number> {
  for (let frame = first; frame < first + count; frame++) yield frame;
}

function isOutputName(name: string): boolean {
  const suffix = Object.values(SUFFIXES).find((each) => name.endsWith(each));
  return suffix !== undefined && hasFrameExtension(name.slice(0, -suffix.length).replace(/\.\d{6,}$/, ""));
}

/** Whether a file found by listing, or named in an event, is work: not hidden, not of another kind, not a result. */
export function isInputName(name: string): boolean {
  return hasFrameExtension(name) && !/(^|\/)\./.test(name) && !isOutputName(name);
}
