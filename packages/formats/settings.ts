import * as z from "zod";

export const PALETTE_NAMES = [
  "iron",
  "rainbow",
  "spectrum",
  "jet",
  "turbo",
  "hot",
  "inferno",
  "magma",
  "plasma",
  "viridis",
] as const;

export type PaletteName = (typeof PALETTE_NAMES)[number];

const celsius = z.number().gt(-273.15).max(5000);
const share = z.number().gt(0).max(1);
const colours = z.array(z.string().regex(/^#?[\da-f]{6}$/i, "expected a colour such as #ff8000"));

/** How a file's numbers become a frame's values: the `input` group of the settings. */
export const inputSettings = z
  .strictObject({
    emissivity: share.optional().describe("FLIR: the surface's emissivity, instead of the file's"),
    distance: z.number().min(0).max(10_000).optional().describe("FLIR: metres to the surface, instead of the file's"),
    reflected: celsius.optional().describe("FLIR: the reflected temperature in °C, instead of the file's"),
    air: z.number().min(-100).max(150).optional().describe("FLIR: the air's temperature in °C, instead of the file's"),
    humidity: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe("FLIR: relative humidity from 0 to 1, instead of the file's"),
    window: share.optional().describe("FLIR: a window's transmission (1 for none), instead of the file's"),
    windowTemperature: celsius.optional().describe("FLIR: a window's temperature in °C, instead of the file's"),
    camera: z.enum(["lepton", "tau"]).optional().describe("Turns counts into degrees by this camera's linear scale"),
    scale: z.number().positive().optional().describe("Turns counts into degrees: count × scale + offset"),
    offset: z.number().optional().describe("Goes with scale; 0 if left out"),
    unit: z
      .enum(["celsius", "fahrenheit", "kelvin"])
      .optional()
      .describe("The unit of grids and floats that state none, and of scale, offset, low and high"),
    palette: z
      .union([z.enum(["auto", "white-hot", "black-hot", ...PALETTE_NAMES]), colours.min(2).max(256)])
      .default("auto")
      .describe("A picture's palette: a name, or evenly spaced colours from cold to hot"),
    low: z.number().optional().describe("With high, turns a picture into degrees: the cold end of its scale bar"),
    high: z.number().optional().describe("The hot end of a picture's scale bar"),
  })
  .refine(({ camera, scale }) => !(camera && scale), { path: ["scale"], error: "give a camera or a scale, not both" })
  .refine(({ scale, offset }) => offset === undefined || scale, { path: ["offset"], error: "it needs a scale" })
  .refine(({ low, high }) => (low === undefined || high === undefined ? low === high : low < high), {
    path: ["high"],
    error: "low and high go together, with low below high",
  });

export type InputSettings = z.output<typeof inputSettings>;
