import * as z from "zod";
import { defineMethod } from "../method.ts";
import { shrinkGroups } from "./features.ts";
import { drawContacts } from "./finish.ts";
import { recoverContacts } from "./solve.ts";
import { findTraces } from "./split.ts";

/** An old trace is the sharp patch that was touched, blurred by diffusion: fit that, instead of cutting the blur. */
export const contact = defineMethod({
  summary: "Fits the diffusion of heat, and returns the patch that was touched",
  settings: z.strictObject({}),
  msPerMegapixel: 100,
  split: findTraces,
  features: shrinkGroups,
  solve: recoverContacts,
  finish: drawContacts,
});
