import type { Result } from "../pipeline/result.ts";

/** How well a method's model explained a trace. */
export interface Fit {
  blur?: number;
  misfit?: number;
}

/** The frame's least sure fit, from methods that fit a model to each trace. */
export function fitOf({ diagnostics }: Result): Fit {
  const fits: Required<Fit>[] = Array.isArray(diagnostics?.fits) ? diagnostics.fits : [];
  const worst = fits.toSorted((a, b) => b.misfit - a.misfit).at(0);
  return { blur: worst?.blur, misfit: worst?.misfit };
}
