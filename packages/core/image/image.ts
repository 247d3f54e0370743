export interface Size {
  width: number;
  height: number;
}

/** Values row by row from the top left. */
export interface Image extends Size {
  values: Float32Array;
}

/** Small integers row by row; 0 is background. */
export interface Mask extends Size {
  values: Uint8Array;
}

export interface Box extends Size {
  x: number;
  y: number;
}

export function blankImage({ width, height }: Size): Image {
  return { width, height, values: new Float32Array(width * height) };
}

export function blankMask({ width, height }: Size): Mask {
  return { width, height, values: new Uint8Array(width * height) };
}

/** The box grown on every side, within the bounds. */
export function growBox(box: Box, margin: number, bounds: Size): Box {
  const x = Math.max(box.x - margin, 0);
  const y = Math.max(box.y - margin, 0);
  const width = Math.min(box.x + box.width + margin, bounds.width) - x;
  return { x, y, width, height: Math.min(box.y + box.height + margin, bounds.height) - y };
}

export function enclosingBox(boxes: readonly Box[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The box round some pixels, given by their indices in an image of this width. */
export function boxOf(pixels: number[], width: number): Box {
  let left = width;
  let right = 0;
  let first = Infinity;
  let last = 0;
  for (const at of pixels) {
    left = Math.min(left, at % width);
    right = Math.max(right, at % width);
    first = Math.min(first, at);
    last = Math.max(last, at);
  }
  const y = Math.floor(first / width);
  return { x: left, y, width: right - left + 1, height: Math.floor(last / width) - y + 1 };
}

export function crop(image: Image, box: Box): Image {
  const part = blankImage(box);
  for (let y = 0; y < box.height; y++) {
    const start = (box.y + y) * image.width + box.x;
    part.values.set(image.values.subarray(start, start + box.width), y * box.width);
  }
  return part;
}
