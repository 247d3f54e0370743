import { kernels } from "./arena.ts";

type Name = "contactHeat" | "contactMisfit" | "contactGradient";

/** The pointwise loops of the contact model; `assembly/contact.ts` gives their arguments. */
export const { contactHeat, contactMisfit, contactGradient } =
  kernels<Record<Name, (...addressesAndNumbers: number[]) => number>>();
