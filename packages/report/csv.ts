import { stringify } from "csv-stringify/sync";
import type { ReportEntry } from "./entries.ts";
import { fitOf } from "./fit.ts";

const COLUMNS = [
  ["file", "frame", "target", "label", "polarity", "time", "lat", "lon", "alt"],
  ["patches", "area", "perimeter", "real_area_m2", "real_perimeter_m"],
  ["centroid_x", "centroid_y", "bbox_x", "bbox_y", "bbox_width", "bbox_height"],
  ["unit", "min", "max", "mean", "median", "deviation", "delta", "hottest_x", "hottest_y", "coldest_x", "coldest_y"],
  ["scene", "method", "blur", "misfit", "camera"],
].flat();

export const CSV_HEADER = `${COLUMNS.join(",")}\n`;

/** One line for each target. Text that a spreadsheet would run as a formula gets an apostrophe before it. */
export function csvRows({ file, result }: ReportEntry): string {
  const { frame, time, gps, camera } = result.source;
  const { scene, method } = result.settings;
  const shared = { file, frame, time, ...gps, camera, scene, method, unit: result.frame?.unit, ...fitOf(result) };
  const rows = result.targets.map((target, index) => ({
    ...target,
    ...shared,
    target: index + 1,
    real_area_m2: target.realArea,
    real_perimeter_m: target.realPerimeter,
    centroid_x: target.centroid[0],
    centroid_y: target.centroid[1],
    bbox_x: target.bbox[0],
    bbox_y: target.bbox[1],
    bbox_width: target.bbox[2],
    bbox_height: target.bbox[3],
    hottest_x: target.hottest[0],
    hottest_y: target.hottest[1],
    coldest_x: target.coldest[0],
    coldest_y: target.coldest[1],
  }));
  return stringify(rows, { columns: COLUMNS, escape_formulas: true, quoted_match: /[;\t\r]/ });
}
