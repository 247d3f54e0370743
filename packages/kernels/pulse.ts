import { kernels } from "./arena.ts";

const wasm = kernels<{ pulse(...addressesAndNumbers: number[]): void }>();

/** One value a neuron in each, all in the kernels' memory. */
export type Neurons = Record<"feed" | "link" | "activity" | "threshold" | "pulses" | "firstSteps", Float32Array>;

/** U ← memory · U + F (1 + linking · L);  θ ← decay · θ + rise · Y;  Y ← U > θ. */
export interface Dynamics {
  memory: number;
  linking: number;
  decay: number;
  rise: number;
}

/** Advances the neurons by one step, and notes that step for each that fires for the first time. */
export function pulse(neurons: Neurons, { memory, linking, decay, rise }: Dynamics, step: number): void {
  const { feed, link, activity, threshold, pulses, firstSteps } = neurons;
  wasm.pulse(
    feed.byteOffset,
    link.byteOffset,
    activity.byteOffset,
    threshold.byteOffset,
    pulses.byteOffset,
    firstSteps.byteOffset,
    feed.length,
    memory,
    linking,
    decay,
    rise,
    step,
  );
}
