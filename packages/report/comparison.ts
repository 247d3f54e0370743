import sharp from "sharp";
import type { Image, Mask, Size } from "../core/image/image.ts";
import { displayRange, openPainting, packColour, paintImage } from "./paint.ts";

/** A longer sheet would be of no use to look at, and its memory would grow with the set. */
export const MOST_ROWS = 100;

const TILE = { width: 160, height: 120 };
const CELL = { width: TILE.width + 6, height: TILE.height + 24 };
const [MARGIN, HEADER] = [6, 50];
const LONGEST_CAPTION = 24;

/** By 2 × true + found. */
const VERDICTS = [
  { name: "", colour: [0, 0, 0] },
  { name: "extra", colour: [255, 140, 30] },
  { name: "missed", colour: [50, 140, 255] },
  { name: "right", colour: [255, 255, 255] },
];
const PACKED = VERDICTS.map(({ colour }) => packColour(colour));

/** One frame, its true mask, and each method's mask with its score. */
export interface Comparison {
  name: string;
  frame: Image;
  truth: Mask;
  columns: { title: string; mask: Mask; caption: string }[];
}

export interface ComparisonSheet {
  /** Adds a row, unless the sheet is full. */
  add(comparison: Comparison): Promise<void>;
  /** The sheet as a PNG. */
  draw(): Promise<Buffer>;
}

function paintVerdicts(found: Mask, truth: Mask): Uint32Array {
  const pixels = new Uint32Array(truth.values.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = PACKED[(truth.values[i] ? 2 : 0) + (found.values[i] ? 1 : 0)];
  return pixels;
}

const leftOf = (column: number): number => MARGIN + column * CELL.width;

function text(words: string, x: number, y: number, fill = "#ddd"): string {
  const letters = Array.from(words.replaceAll(/\p{C}/gu, "?"), (letter) => `&#${letter.codePointAt(0)};`);
  const shown = letters.length > LONGEST_CAPTION ? ["…", ...letters.slice(1 - LONGEST_CAPTION)] : letters;
  return `<text x="${x}" y="${y}" fill="${fill}">${shown.join("")}</text>`;
}

async function cell(pixels: Uint32Array, size: Size, caption: string, column: number, row: number): Promise<string> {
  const png = await openPainting(pixels, size)
    .resize({ ...TILE, fit: "contain", background: "#222" })
    .png()
    .toBuffer();
  const [x, y] = [leftOf(column), HEADER + row * CELL.height];
  const href = `data:image/png;base64,${png.toString("base64")}`;
  const picture = `<image x="${x}" y="${y}" width="${TILE.width}" height="${TILE.height}" href="${href}"/>`;
  return picture + text(caption, x, y + TILE.height + 15);
}

/** A picture with a row for each frame, and a column for the frame, the truth and each method. */
export function comparisonSheet(): ComparisonSheet {
  const rows: string[] = [];
  let titles = ["frame", "truth"];
  return {
    async add({ name, frame, truth, columns }) {
      if (rows.length === MOST_ROWS) return;
      titles = ["frame", "truth", ...columns.map(({ title }) => title)];
      let row = await cell(paintImage(frame, displayRange(frame, [])), frame, name, 0, rows.length);
      for (const [index, { mask, caption }] of [{ mask: truth, caption: "" }, ...columns].entries()) {
        row += await cell(paintVerdicts(mask, truth), truth, caption, index + 1, rows.length);
      }
      rows.push(row);
    },
    draw() {
      const legend = VERDICTS.slice(1).map(({ name, colour }, n) =>
        text(name, MARGIN + 60 * n, 18, `rgb(${colour.join()})`),
      );
      const heads = titles.map((title, column) => text(title, leftOf(column), HEADER - 8));
      const size = `width="${leftOf(titles.length)}" height="${HEADER + rows.length * CELL.height}"`;
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">
        ${legend.join("")}<g font-weight="bold">${heads.join("")}</g>${rows.join("")}</svg>`;
      return sharp(Buffer.from(svg), { unlimited: true }).flatten({ background: "#222" }).png().toBuffer();
    },
  };
}
