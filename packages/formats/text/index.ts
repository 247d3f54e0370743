import { inCelsius } from "../degrees.ts";
import type { ByteSource, FrameFile } from "../format.ts";
import { checkByteCount, readWhole } from "../reading.ts";
import { findSeparator, linesOf, readRows } from "./cells.ts";
import { findGrids } from "./grids.ts";
import { statedUnit } from "./unit.ts";

const MAX_TEXT_BYTES = 64 << 20;
const PROBE_BYTES = 1 << 17;
/** As in an Esri ASCII grid. */
const NO_DATA_TITLE = /^nodata(_value)?$/i;

/** Text has no signature, so it is tried last. Undefined if the file holds no grid of numbers. */
export async function openText(source: ByteSource): Promise<FrameFile | undefined> {
  const separator = findSeparator(await source.read(0, PROBE_BYTES));
  if (!separator) return undefined;
  checkByteCount(source.size, MAX_TEXT_BYTES);
  const sheet = findGrids(readRows(linesOf(await readWhole(source)), separator));
  if (!sheet) return undefined;
  const unit = statedUnit(sheet);
  const noData = sheet.titles.find(({ words }) => NO_DATA_TITLE.test(words[0]?.text ?? ""))?.values[1];
  return {
    format: "text",
    frameCount: sheet.frames.length,
    async read(index) {
      const { values } = sheet.frames[index];
      const known =
        noData === undefined ? values.slice() : values.map((value) => (value === noData ? Number.NaN : value));
      const image = { ...sheet.frames[index], values: known };
      return unit ? inCelsius(image, unit) : { ...image, unit: "unstated" };
    },
  };
}
