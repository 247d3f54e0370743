import sharp, { type Sharp } from "sharp";
import simplify from "simplify-js";
import { type Frame, MAX_PIXELS } from "../core/frame.ts";
import type { Polygon } from "../core/image/polygon.ts";
import { shrink } from "../core/image/shrink.ts";
import { rounded } from "../core/numeric/statistics.ts";
import type { Target } from "../core/targets/measure.ts";
import { SUFFIXES } from "../pipeline/names.ts";
import type { Storage } from "../pipeline/storage/storage.ts";
import { type ReportEntry, readOutput } from "./entries.ts";
import type { Thumbnail } from "./page/data.ts";
import { displayRange, openPainting, paintImage } from "./paint.ts";

/** More rings than this are texture, and only the longest are drawn. */
const MOST_RINGS = 200;

/** The longer side of a thumbnail. It falls as the frames grow many, to keep the page light. */
export function thumbnailSide(frames: number): number {
  if (frames <= 400) return 640;
  return frames <= 2500 ? 320 : 160;
}

async function dataUrl(picture: Sharp, side: number): Promise<string> {
  const small = picture.resize(side, side, { fit: "inside", withoutEnlargement: true });
  return `data:image/webp;base64,${(await small.webp({ quality: 75, effort: 1 }).toBuffer()).toString("base64")}`;
}

/** From the source frame where there is one, else from the overlay or the mask. */
export async function drawThumbnail(
  results: Storage,
  { stem, result }: ReportEntry,
  frame: Frame | undefined,
  side: number,
): Promise<Thumbnail | undefined> {
  if (frame) {
    const [low, high] = displayRange(frame, result.targets);
    const factor = Math.floor(Math.max(frame.width, frame.height) / side);
    const small = factor > 1 ? shrink(frame, factor) : frame;
    const url = await dataUrl(openPainting(paintImage(small, [low, high]), small), side);
    return { from: "source", url, range: [rounded(low), rounded(high)] };
  }
  for (const from of ["overlay", "mask"] as const) {
    const bytes = result.files?.includes(from) ? await readOutput(results, stem + SUFFIXES[from]) : undefined;
    if (!bytes?.length) continue;
    const url = await dataUrl(sharp(bytes, { limitInputPixels: MAX_PIXELS }), side).catch(() => undefined);
    if (url) return { from, url };
  }
  return undefined;
}

function ringPath(ring: Polygon, tolerance: number): string {
  const corners = ring.map(([x, y]) => ({ x, y }));
  const fewer = simplify(corners, tolerance, true);
  const kept = fewer.length < 4 ? corners : fewer;
  const steps = kept.slice(1).map(({ x, y }, before) => `${x - kept[before].x} ${y - kept[before].y}`);
  return `M${kept[0].x} ${kept[0].y}l${steps.join(" ").replaceAll(" -", "-")}z`;
}

/** A target's outline as an SVG path in the frame's coordinates: exact, unless the thumbnail is shrunk. */
export function outlinePath({ outline }: Target, shrinkage: number): string {
  const longest = outline.flat().sort((a, b) => b.length - a.length);
  const tolerance = shrinkage > 1 ? Math.max(shrinkage / 2, 1) : 0;
  return longest
    .slice(0, MOST_RINGS)
    .map((ring) => ringPath(ring, tolerance))
    .join("");
}
