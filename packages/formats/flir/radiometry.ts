import { InputError } from "../../core/errors.ts";
import { extent, rounded } from "../../core/numeric/statistics.ts";
import { ZERO_CELSIUS } from "../degrees.ts";
import type { Fields } from "../reading.ts";
import type { InputSettings } from "../settings.ts";

/** The camera's fit to Planck's law. */
interface Planck {
  r1: number;
  r2: number;
  b: number;
  f: number;
  o: number;
}

/** What lies between a surface and the camera. Temperatures are in °C. */
type Conditions = Record<
  "emissivity" | "distance" | "reflected" | "air" | "humidity" | "window" | "windowTemperature",
  number
>;

function impossible(cause: string): InputError {
  return new InputError("calibration", `its calibration is impossible: ${cause}`);
}

function readPlanck(record: Fields): Planck {
  const [r1, b, f, r2] = [0x58, 0x5c, 0x60, 0x30c].map((offset) => record.f32(offset));
  if (!(r1 > 0 && r2 > 0 && b > 0 && Number.isFinite(r1 + r2 + b + f))) {
    throw impossible(`Planck R1 is ${rounded(r1)}, R2 ${rounded(r2)}, B ${rounded(b)} and F ${rounded(f)}`);
  }
  return { r1, r2, b, f, o: record.i32(0x308) };
}

function readConditions(record: Fields, settings: InputSettings): Conditions {
  const choose = (name: keyof Conditions, stored: number, least: number, most: number): number => {
    if (settings[name] !== undefined || (stored >= least && stored <= most)) return settings[name] ?? stored;
    throw impossible(`${name} is ${rounded(stored, 5)}; set input.${name} to replace it`);
  };
  const celsiusAt = (offset: number): number => record.f32(offset) - ZERO_CELSIUS;
  const humidity = record.f32(0x3c);
  const window = choose("window", record.f32(0x34), 0.001, 1);
  return {
    emissivity: choose("emissivity", record.f32(0x20), 0.001, 1),
    distance: choose("distance", record.f32(0x24), 0, 100_000),
    reflected: choose("reflected", celsiusAt(0x28), -ZERO_CELSIUS, 5000),
    air: choose("air", celsiusAt(0x2c), -ZERO_CELSIUS, 500),
    humidity: choose("humidity", humidity > 2 ? humidity / 100 : humidity, 0, 1),
    window,
    windowTemperature: window < 1 ? choose("windowTemperature", celsiusAt(0x30), -ZERO_CELSIUS, 5000) : 0,
  };
}

/** One path over the whole distance, as in FLIR's own software. */
function airTransmission(record: Fields, { distance, air, humidity }: Conditions): number {
  const [alpha1, alpha2, beta1, beta2, x] = [0x70, 0x74, 0x78, 0x7c, 0x80].map((offset) => record.f32(offset));
  const water = humidity * Math.exp(1.5587 + 0.06939 * air - 0.00027816 * air ** 2 + 6.8455e-7 * air ** 3);
  const through = (alpha: number, beta: number): number =>
    Math.exp(-Math.sqrt(distance) * (alpha + beta * Math.sqrt(water)));
  const transmission = x * through(alpha1, beta1) + (1 - x) * through(alpha2, beta2);
  if (transmission > 0 && transmission < 2) return transmission;
  throw impossible(`the air would transmit ${rounded(transmission, 3)}; set input.distance, air or humidity`);
}

/** Takes the window's, the air's and the reflected radiation from a count, and inverts Planck's law for the rest. */
function thermometer(record: Fields, settings: InputSettings): (count: number) => number {
  const { r1, r2, b, f, o } = readPlanck(record);
  const conditions = readConditions(record, settings);
  const { emissivity, reflected, air, window, windowTemperature } = conditions;
  const transmission = airTransmission(record, conditions);
  const signal = (celsius: number): number => r1 / (r2 * (Math.exp(b / (celsius + ZERO_CELSIUS)) - f)) - o;
  const ofWindow = (1 - window) * signal(windowTemperature);
  const ofAir = (1 - transmission) * signal(air);
  const ofReflection = (1 - emissivity) * signal(reflected);
  return (count) => {
    const own = (((count - ofWindow) / window - ofAir) / transmission - ofReflection) / emissivity + o;
    const logarithm = Math.log(r1 / (r2 * own) + f);
    return own > 0 && logarithm > 0 ? b / logarithm - ZERO_CELSIUS : Number.NaN;
  };
}

/** In place. A count that no temperature could give becomes NaN. */
export function countsToCelsius(values: Float32Array, calibration: Fields, settings: InputSettings): void {
  const celsiusOf = thermometer(calibration, settings);
  const { min, max } = extent(values);
  const table = new Float32Array(max - min + 1).map((_, step) => celsiusOf(min + step));
  if (table.every(Number.isNaN)) {
    throw impossible("no pixel has a temperature; check input.emissivity and input.reflected");
  }
  for (let i = 0; i < values.length; i++) values[i] = table[values[i] - min];
}
