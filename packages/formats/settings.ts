import * as z from "zod";

/** How a file's numbers become a frame's values: the `input` group of the settings. */
export const inputSettings = z.strictObject({});

export type InputSettings = z.output<typeof inputSettings>;
