import type { Size } from "../core/image/image.ts";
import type { Target } from "../core/targets/measure.ts";
import type { Outline } from "../core/targets/outline.ts";
import { SUFFIXES } from "../pipeline/names.ts";
import { VERSION } from "../pipeline/settings.ts";
import type { ReportEntry } from "./entries.ts";
import type { Parts, Spool } from "./spool.ts";

export const COCO_OPENING = '{"info":{"description":"Targets found by heatmask"';

/** The lengths of the runs down each column in turn, starting with background. */
export function columnRuns(outline: Outline[], { width, height }: Size): number[] {
  const crossings: number[] = [];
  for (const ring of outline.flat()) {
    ring.forEach(([from, y], corner) => {
      const [to] = ring[(corner + 1) % ring.length];
      for (let x = Math.min(from, to); x < Math.max(from, to); x++) crossings.push(x * height + y);
    });
  }
  const changes: number[] = [];
  // Leaving at the foot of one column and entering at the head of the next is no change.
  for (const at of Uint32Array.from(crossings).sort()) {
    if (changes.at(-1) === at) changes.pop();
    else changes.push(at);
  }
  if (changes.at(-1) !== width * height) changes.push(width * height);
  return changes.map((at, run) => at - (changes[run - 1] ?? 0));
}

/** Builds coco.json an entry at a time. */
export class CocoWriter {
  private readonly categories = new Map([
    ["warm", 1],
    ["cold", 2],
  ]);
  private imageCount = 0;
  private annotationCount = 0;

  constructor(
    private readonly images: Spool,
    private readonly annotations: Spool,
  ) {}

  private categoryOf({ label, polarity }: Target): number {
    const name = label ?? polarity;
    const id = this.categories.get(name) ?? this.categories.size + 1;
    this.categories.set(name, id);
    return id;
  }

  add({ file, stem, result: { frame, source, targets } }: ReportEntry): void {
    if (!frame) return;
    const append = (spool: Spool, item: { id: number }): void =>
      spool.append(`${item.id > 1 ? "," : ""}\n${JSON.stringify(item)}`);
    const { width, height } = frame;
    const image = {
      id: ++this.imageCount,
      file_name: file,
      width,
      height,
      frame: source.frame,
      date_captured: source.time,
      mask_file: stem + SUFFIXES.mask,
    };
    append(this.images, image);
    for (const target of targets) {
      const { area, bbox, outline } = target;
      const annotation = {
        id: ++this.annotationCount,
        image_id: image.id,
        category_id: this.categoryOf(target),
        iscrowd: 0,
        area,
        bbox,
        segmentation: { size: [height, width], counts: columnRuns(outline, frame) },
        polygons: outline.map(([outer]) => outer.flat()),
        holes: outline.flatMap((rings) => rings.slice(1).map((hole) => hole.flat())),
      };
      append(this.annotations, annotation);
    }
  }

  parts(): Parts {
    const categories = [...this.categories].map(([name, id]) => ({ id, name, supercategory: "target" }));
    const opening = `${COCO_OPENING},"version":"${VERSION}"},"licenses":[],"categories":${JSON.stringify(categories)}`;
    return [`${opening},\n"images":[`, this.images, '],\n"annotations":[', this.annotations, "]}\n"];
  }
}
