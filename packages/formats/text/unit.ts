import type { TemperatureUnit } from "../degrees.ts";
import type { Sheet } from "./grids.ts";

const UNITS: Record<string, TemperatureUnit> = { c: "celsius", f: "fahrenheit", k: "kelvin" };

/** A degree sign from a single-byte encoding arrives as U+FFFD. */
const DEGREES = String.raw`(?:[°º˚\ufffd]\s?|\bdeg(?:rees?)?[ ._]?)([CFK])\b`;
const SPELLED = String.raw`\b(?:(c)elsius|(f)ahrenheit|(k)elvin)\b`;
const BRACKETED = String.raw`[[(]([CFK])[\])]`;
const LABELLED = String.raw`\b(?:units?|temp\w*(?: in)?)[\s:=]+([CFK])\b`;
const MENTION = new RegExp(String.raw`(\d\s?)?(?:${[DEGREES, SPELLED, BRACKETED, LABELLED].join("|")})`, "gi");
const OTHER_QUANTITY = /\b(counts|raw|signal|radiance|ad[cu])\b/i;

function theOnly(letters: string[]): TemperatureUnit | undefined {
  const units = new Set(letters.map((letter) => UNITS[letter.slice(-1).toLowerCase()]));
  return units.size === 1 ? [...units][0] : undefined;
}

/**
 * The unit that a sheet states. One that stands alone, as in `Temperature [°F]`, outranks one after a parameter, as
 * in `Reflected: 20 °C`. Where they leave any doubt there is none.
 */
export function statedUnit({ titles, suffix }: Sheet): TemperatureUnit | undefined {
  if (suffix) return theOnly([suffix]);
  const alone: string[] = [];
  const afterNumbers = titles.flatMap((row) => row.suffix ?? []);
  const lines = titles.map((row) => row.words.map(({ text }) => text).join(" "));
  for (const [index, line] of lines.entries()) {
    for (const [, digit, ...letters] of line.normalize("NFKC").matchAll(MENTION)) {
      (digit || titles[index].numbers > 0 ? afterNumbers : alone).push(letters.join(""));
    }
  }
  if (alone.length > 0) return theOnly(alone);
  // Parameters are often kept in kelvin whatever the grid is in.
  const unit = lines.some((line) => OTHER_QUANTITY.test(line)) ? undefined : theOnly(afterNumbers);
  return unit === "kelvin" ? undefined : unit;
}
