import { blankMask, type Image, type Mask } from "./image.ts";

/** The seed and the pixels at or above the level that it reaches, by steps across and down. Sets them in `reached`. */
export function flood(image: Image | Mask, seed: number, level: number, reached: Mask = blankMask(image)): number[] {
  const { width, values } = image;
  const pixels = [seed];
  reached.values[seed] = 1;
  const visit = (at: number): void => {
    if (reached.values[at] || values[at] < level) return;
    reached.values[at] = 1;
    pixels.push(at);
  };
  for (let next = 0; next < pixels.length; next++) {
    const at = pixels[next];
    if (at % width > 0) visit(at - 1);
    if (at % width < width - 1) visit(at + 1);
    if (at >= width) visit(at - width);
    if (at + width < values.length) visit(at + width);
  }
  return pixels;
}
