import pMap from "p-map";
import { UsageError } from "../core/errors.ts";
import type { Frame } from "../core/frame.ts";
import { enclosingBox } from "../core/image/image.ts";
import { areaOf } from "../core/image/patches.ts";
import { classifyShape, type Example, type Naming, nameTarget } from "../core/shapes/classify.ts";
import { crossValidate, type Folds, type Validation } from "../core/shapes/cross-validate.ts";
import { describeTarget } from "../core/shapes/describe.ts";
import { findShapes } from "../core/shapes/find.ts";
import type { Target } from "../core/targets/measure.ts";
import { describeGallery, type GalleryExample, type OnUnusable } from "../pipeline/gallery/examples.ts";
import { listAll, listGallery, shapeFiles } from "../pipeline/gallery/listing.ts";
import { openInput } from "../pipeline/inputs.ts";
import type { Result } from "../pipeline/result.ts";
import type { Settings } from "../pipeline/settings.ts";
import { resolveSettings, type SettingsFile } from "../pipeline/settings-file.ts";
import { eachFrame } from "./each-frame.ts";

export interface ClassifyOptions {
  /** With `gallery` among them. */
  settings: SettingsFile;
  /** Told of each file of the gallery that is left out. Without it, such a file refuses the gallery. */
  onUnusable?: OnUnusable;
}

interface Named extends Naming {
  /** Every target, largest first. The frame's own label is that of the first. */
  targets: (Naming & Pick<Target, "area" | "bbox">)[];
}

export type Classified = {
  /** Relative to the folder or prefix given; for a single file, its name. */
  file: string;
  /** The input as it was given, with `file` after it if it is a folder or prefix. */
  path: string;
  /** Which frame of a recording, counting from 1. */
  frame?: number;
} & (({ status: "ok" } & Named) | { status: "failed" | "skipped"; label: null; error: NonNullable<Result["error"]> });

async function examplesFor(settings: Settings, onUnusable?: OnUnusable): Promise<GalleryExample[]> {
  if (!settings.gallery) throw new UsageError("gallery: name a folder that has a folder of images for each class");
  return describeGallery(await listGallery(settings.gallery), settings, onUnusable);
}

function nameFrame(frame: Frame, gallery: Example[], settings: Settings): Named {
  const groups = findShapes(frame, settings);
  const first = classifyShape(describeTarget(groups[0], frame.width, settings.shapes), gallery, settings.shapes);
  const targets = groups.map((group, i): Named["targets"][number] => {
    const { x, y, width, height } = enclosingBox(group);
    const naming = i === 0 ? first : nameTarget(group, frame.width, gallery, settings.shapes);
    return { ...naming, area: areaOf(group), bbox: [x, y, width, height] };
  });
  return { ...first, targets };
}

/** Names the shapes in these files, folders and S3 prefixes, which may hold silhouettes, masks or thermal frames. */
export async function classify(names: string[], options: ClassifyOptions): Promise<Classified[]> {
  const settingsFor = resolveSettings(options.settings);
  const inputs = await pMap(names, openInput, { concurrency: 8 });
  const galleries = new Map<Settings, GalleryExample[]>();
  const rows: Classified[] = [];
  for (const [i, { storage, file }] of inputs.entries()) {
    for (const entry of file ? [file] : shapeFiles(await listAll(storage))) {
      const { settings } = settingsFor(entry.name);
      const gallery = galleries.get(settings) ?? (await examplesFor(settings, options.onUnusable));
      galleries.set(settings, gallery);
      const where = { file: entry.name, path: file ? names[i] : `${names[i].replace(/\/$/, "")}/${entry.name}` };
      for await (const attempt of eachFrame(storage, entry, settings, (frame) => nameFrame(frame, gallery, settings))) {
        const { frame, status } = attempt;
        rows.push(
          status === "ok" ? { ...where, frame, status, ...attempt.value } : { ...where, ...attempt, label: null },
        );
      }
    }
  }
  // With nothing to name, a wrong gallery is still a mistake.
  if (galleries.size === 0) await examplesFor(settingsFor("").settings, options.onUnusable);
  return rows;
}

/** How well a gallery names its own examples, each with its fold left out. */
export async function validateGallery(folds: Folds, options: ClassifyOptions): Promise<Validation> {
  const { settings } = resolveSettings(options.settings)("");
  return crossValidate(await examplesFor(settings, options.onUnusable), folds, settings.shapes, settings.seed);
}
