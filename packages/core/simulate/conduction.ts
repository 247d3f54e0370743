import { blur } from "../image/blur.ts";
import { blankImage, type Image } from "../image/image.ts";

export interface Touch {
  /** Seconds of contact. */
  duration: number;
  /** Seconds from letting go to the photograph. */
  age: number;
  /** In square pixels a second, along x and y. */
  diffusivity: [x: number, y: number];
}

const SLICES = 8;

/**
 * The surface temperature of a thick body after a touch, as a share of the rise during it.
 *
 * Under a contact at fixed temperature the flux falls as 1/√s. Heat that entered at time s has since spread sideways
 * with variance 2a(t − s), and sunk so that 1/√(t − s) of it is felt at the surface. With s = t·sin²θ these weights are
 * even in θ, and add up to (2/π)·asin √(duration / t). The extra flux at the contact's rim is left out.
 */
export function conduct(contact: Image, { duration, age, diffusivity }: Touch): Image {
  const time = duration + age;
  const step = Math.asin(Math.sqrt(duration / time)) / SLICES;
  const rise = blankImage(contact);
  for (let slice = 0.5; slice < SLICES; slice++) {
    const spreading = time * Math.cos(slice * step) ** 2;
    const { values } = blur(
      contact,
      Math.sqrt(2 * diffusivity[0] * spreading),
      Math.sqrt(2 * diffusivity[1] * spreading),
    );
    for (let i = 0; i < values.length; i++) rise.values[i] += (2 / Math.PI) * step * values[i];
  }
  return rise;
}
