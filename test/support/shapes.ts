import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { blankMask } from "../../packages/core/image/image.ts";
import { paintPolygon } from "../../packages/core/image/polygon.ts";
import { encodeGreyPng } from "../../packages/formats/grey-png.ts";

/** A closed curve with this many lobes, as [x, y] points. */
export function flower(lobes, { x = 48, y = 48, radius = 28, depth = 0.35, turn = 0 } = {}) {
  return Array.from({ length: 360 }, (_, degrees) => {
    const angle = (degrees * Math.PI) / 180;
    const reach = radius * (1 + depth * Math.cos(lobes * angle));
    return [x + reach * Math.cos(angle + turn), y + reach * Math.sin(angle + turn)] as const;
  });
}

export function silhouette(polygons, { width = 96, height = 96, ground = 0, ink = 255 } = {}) {
  const mask = blankMask({ width, height });
  mask.values.fill(ground);
  for (const polygon of polygons) paintPolygon(mask, polygon, ink);
  return mask;
}

export async function writeMask(path, mask) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, await encodeGreyPng(mask));
}

/** Three examples for each class; `classes` gives each one's number of lobes. */
export async function writeGallery(folder, classes: object = { clover: 3, star: 5 }) {
  for (const [name, lobes] of Object.entries(classes)) {
    for (const i of [0, 1, 2]) {
      await writeMask(join(folder, name, `${i}.png`), silhouette([flower(lobes, { turn: i, depth: 0.3 + i / 20 })]));
    }
  }
  return folder;
}
