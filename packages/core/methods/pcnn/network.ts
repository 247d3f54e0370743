import { resident, scratchFloats, withScratch } from "../../../kernels/arena.ts";
import { convolve } from "../../../kernels/convolve.ts";
import { type Dynamics, pulse } from "../../../kernels/pulse.ts";
import type { Picture } from "../picture.ts";

export interface Network extends Dynamics {
  /** The separable weights between neurons, from the centre outwards. */
  tapsX: ArrayLike<number>;
  tapsY: ArrayLike<number>;
  /** Whether the image also reaches the neurons through those weights. */
  filtersFeed: boolean;
  steps: number;
}

/** The step, from 1, at which each pixel's neuron first fires; 0 if it never does. Thresholds start at full activity. */
export function firingTimes({ image, valid }: Picture, network: Network): Uint8Array {
  return withScratch(() => {
    const { width, values } = image;
    const [tapsX, tapsY] = [resident(network.tapsX), resident(network.tapsY)];
    const layer = (value: number): Float32Array => scratchFloats(values.length).fill(value);
    const [feed, link, pulses] = [resident(values), layer(0), layer(0)];
    if (network.filtersFeed) {
      link.set(values);
      convolve(link, feed, width, tapsX, tapsY);
    }
    if (valid) for (let i = 0; i < feed.length; i++) feed[i] *= valid[i];

    const threshold = layer(1 / (1 - network.memory));
    const neurons = { feed, link, pulses, threshold, activity: layer(0), firstSteps: layer(0) };
    for (let step = 1; step <= network.steps; step++) {
      convolve(pulses, link, width, tapsX, tapsY);
      pulse(neurons, network, step);
    }
    return new Uint8Array(neurons.firstSteps);
  });
}
