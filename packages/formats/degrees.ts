import type { Frame } from "../core/frame.ts";
import { rescale } from "./samples.ts";
import type { InputSettings } from "./settings.ts";

export const ZERO_CELSIUS = 273.15;

export type TemperatureUnit = NonNullable<InputSettings["unit"]>;

const TO_CELSIUS = { celsius: [1, 0], fahrenheit: [5 / 9, -160 / 9], kelvin: [1, -ZERO_CELSIUS] };
const KELVIN_PER_COUNT = { lepton: 0.01, tau: 0.04 };

/** For values that are in the given unit once multiplied by the scale and raised by the offset. In place. */
export function inCelsius(frame: Omit<Frame, "unit">, unit: TemperatureUnit, scale = 1, offset = 0): Frame {
  const [factor, zero] = TO_CELSIUS[unit];
  return { ...frame, unit: "celsius", values: rescale(frame.values, scale * factor, offset * factor + zero) };
}

/** Degrees from what the user knows about a frame. A frame that is in degrees already stays as it is. */
export function applyUserScale(frame: Frame, { camera, scale, offset, unit, low, high }: InputSettings): Frame {
  if (frame.unit === "celsius") return frame;
  if (frame.unit === "grey" || frame.unit === "palette") {
    if (low === undefined || high === undefined) return frame;
    return inCelsius(frame, unit ?? "celsius", (high - low) / 255, low);
  }
  if (camera) return inCelsius(frame, "kelvin", KELVIN_PER_COUNT[camera]);
  if (scale) return inCelsius(frame, unit ?? "celsius", scale, offset);
  return unit && frame.unit === "unstated" ? inCelsius(frame, unit) : frame;
}
