import { rangeOf } from "../../kernels/levels.ts";
import { blankMask, type Image } from "../image/image.ts";
import { paintPolygon } from "../image/polygon.ts";
import type { TargetSettings } from "../targets/settings.ts";

/** 1 for each pixel that has a value and that the user's polygons allow; undefined when that is every pixel. */
export function searchedArea(frame: Image, { within, ignore }: TargetSettings): Uint8Array | undefined {
  if (within.length + ignore.length === 0 && !rangeOf(frame.values).missing) return undefined;
  const area = blankMask(frame);
  if (within.length === 0) area.values.fill(1);
  for (const polygon of within) paintPolygon(area, polygon, 1);
  for (const polygon of ignore) paintPolygon(area, polygon, 0);
  for (let i = 0; i < area.values.length; i++) if (Number.isNaN(frame.values[i])) area.values[i] = 0;
  return area.values;
}
