import fc from "fast-check";
import sharp from "sharp";

/** Small masks of the values 0, 1 and 2, from sparse to nearly full. */
export const anyMask = fc
  .record({ width: fc.integer({ min: 1, max: 14 }), height: fc.integer({ min: 1, max: 10 }) })
  .chain(({ width, height }) =>
    fc
      .constantFrom([0, 0, 0, 0, 1], [0, 1], [0, 1, 2], [1, 1, 1, 1, 0, 2])
      .chain((cells) => fc.array(fc.constantFrom(...cells), { minLength: width * height, maxLength: width * height }))
      .map((cells) => ({ width, height, values: Uint8Array.from(cells) })),
  );

export function maskWhere(width, height, valueAt) {
  const values = Uint8Array.from({ length: width * height }, (_, i) => +valueAt(i % width, Math.floor(i / width)));
  return { width, height, values };
}

/** A COCO run-length mask as 0 and 1, row by row. It shares nothing with the encoder. */
export function decodeRle({ size: [height, width], counts }) {
  const byColumn = counts.flatMap((count, run) => Array(count).fill(run % 2));
  if (byColumn.length !== width * height) throw new Error(`the runs cover ${byColumn.length} pixels`);
  return maskWhere(width, height, (x, y) => byColumn[x * height + y]);
}

/** Any picture as a mask: 255 where it is brighter than mid-grey. */
export async function decodeMask(bytes) {
  const { data, info } = await sharp(bytes).toColourspace("b-w").raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, values: new Uint8Array(data).map((grey) => (grey > 127 ? 255 : 0)) };
}
