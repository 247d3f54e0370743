import { blankMask, type Image, type Mask } from "../image/image.ts";
import { extent } from "../numeric/statistics.ts";
import type { ShapeSettings } from "./settings.ts";

/** How near to the darkest or lightest value, as a share of their difference, a pixel still has that tone. */
const TONE = 0.04;
/** The share of each half's pixels that must have its tone. The rest allows for smooth rims and compression. */
const PURE = 0.7;
/** The least share of pixels that equal the one before. */
const FLAT = 0.5;

function hasTwoTones({ values }: Image, min: number, max: number): boolean {
  const [middle, margin] = [(min + max) / 2, TONE * (max - min)];
  let [dark, darkest, light, lightest, repeats] = [0, 0, 0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    if (Object.is(values[i], values[i - 1])) repeats++;
    if (values[i] <= middle) dark++;
    else if (values[i] > middle) light++;
    if (values[i] <= min + margin) darkest++;
    else if (values[i] >= max - margin) lightest++;
  }
  // Beside one stuck pixel a whole thermal frame has one tone, but its noise gives it away.
  return repeats >= FLAT * values.length && darkest >= PURE * dark && lightest >= PURE * light;
}

/** The ground has the corners. Where they are split it has most of the border, of which a tight crop leaves less. */
function groundIsLight({ width, height, values }: Image, middle: number): boolean {
  const isLight = (x: number, y: number): number => Number(values[y * width + x] > middle);
  const corners = isLight(0, 0) + isLight(width - 1, 0) + isLight(0, height - 1) + isLight(width - 1, height - 1);
  if (corners !== 2) return corners > 2;
  let light = 0;
  for (let x = 0; x < width; x++) light += isLight(x, 0) + isLight(x, height - 1);
  for (let y = 0; y < height; y++) light += isLight(0, y) + isLight(width - 1, y);
  return light > width + height;
}

/** The shape in a picture of two tones, or of one on missing pixels; undefined for any other picture. */
export function silhouetteOf(image: Image, tone: ShapeSettings["silhouettes"]): Mask | undefined {
  const { values } = image;
  const { min, max } = extent(values);
  const mask = blankMask(image);
  if (!(max > min)) {
    if (values.includes(Number.NaN)) mask.values.set(values.map((value) => Number(value === min)));
    return mask;
  }
  if (!hasTwoTones(image, min, max)) return undefined;
  const middle = (min + max) / 2;
  const dark = tone === "auto" ? groundIsLight(image, middle) : tone === "dark";
  for (let i = 0; i < values.length; i++) if (dark ? values[i] <= middle : values[i] > middle) mask.values[i] = 1;
  return mask;
}
