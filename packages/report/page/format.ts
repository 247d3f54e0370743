import type { PageFrame } from "./data.ts";

const UNITS = { celsius: "°C", counts: "counts", grey: "grey", palette: "palette", unstated: "no unit" };

const decimals = (digits: number): Intl.NumberFormat =>
  new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
const [WHOLE, TENTHS, HUNDREDTHS] = [0, 1, 2].map(decimals);
const SIGNIFICANT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const ANY_SCALE = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });

export const whole = (value: number): string => WHOLE.format(value);
export const significant = (value: number): string => SIGNIFICANT.format(value);
export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const unitOf = ({ grid }: PageFrame): string => UNITS[grid?.unit ?? "unstated"];
export const readableTime = (time: string): string => time.replace("T", " ").replace(/\.\d+/, "");

/** A value in the frame's unit, with the digits that the unit deserves. */
export function reading(value: number, { grid }: PageFrame): string {
  const formats = { celsius: HUNDREDTHS, counts: WHOLE, grey: TENTHS, palette: ANY_SCALE, unstated: ANY_SCALE };
  return formats[grid?.unit ?? "unstated"].format(value);
}

export function difference(value: number, frame: PageFrame): string {
  return `${value > 0 ? "+" : ""}${reading(value, frame)}`;
}

export function realArea(squareMetres: number): string {
  return squareMetres < 0.1 ? `${significant(squareMetres * 1e4)} cm²` : `${significant(squareMetres)} m²`;
}
