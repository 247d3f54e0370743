import type { Image, Size } from "../core/image/image.ts";
import type { Polygon } from "../core/image/polygon.ts";
import type { Target } from "../core/targets/measure.ts";
import { displayRange, openPainting, packColour, paintImage } from "./paint.ts";
import { OUTLINE_COLOURS } from "./palette.ts";

/** The outline is a pixel thick for about this many of the frame's longer side. */
const SIDE_PER_THICKNESS = 400;

/** Draws on the outer side of each edge, so that the smallest target stays in sight, and inside along the border. */
function strokeRing(pixels: Uint32Array, { width, height }: Size, ring: Polygon, colour: number): void {
  const thickness = Math.max(Math.round(Math.max(width, height) / SIDE_PER_THICKNESS), 1);
  const band = (at: number, before: boolean, limit: number): number[] => {
    const start = Math.max(Math.min(before ? at - thickness : at, limit - thickness), 0);
    return [start, Math.min(start + thickness, limit)];
  };
  ring.forEach(([x0, y0], corner) => {
    const [x1, y1] = ring[(corner + 1) % ring.length];
    const [left, right] = x0 === x1 ? band(x0, y1 < y0, width) : [Math.min(x0, x1), Math.max(x0, x1)];
    const [top, bottom] = y0 === y1 ? band(y0, x1 > x0, height) : [Math.min(y0, y1), Math.max(y0, y1)];
    for (let y = top; y < bottom; y++) pixels.fill(colour, y * width + left, y * width + right);
  });
}

/** The frame in false colour with its targets' outlines, as a JPEG on the frame's own grid. */
export function drawOverlay(frame: Image, { targets }: { targets: Target[] }): Promise<Buffer> {
  const pixels = paintImage(frame, displayRange(frame, targets));
  for (const { outline, polarity } of targets) {
    const colour = packColour(OUTLINE_COLOURS[polarity]);
    for (const ring of outline.flat()) strokeRing(pixels, frame, ring, colour);
  }
  return openPainting(pixels, frame)
    .jpeg({ quality: 90, chromaSubsampling: "4:4:4", optimiseCoding: false })
    .toBuffer();
}
