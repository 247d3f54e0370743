import type { Result } from "../pipeline/result.ts";

/** How well a method's model explained the frame, from methods that fit one. */
export interface Fit {
  blur?: number;
  misfit?: number;
}

export function fitOf({ diagnostics }: Result): Fit {
  const figure = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);
  return { blur: figure(diagnostics?.blur), misfit: figure(diagnostics?.misfit) };
}
