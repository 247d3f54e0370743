import FFT from "fft.js";
import { InputError } from "../errors.ts";
import { areaOf, type Patch } from "../image/patches.ts";
import type { Outline } from "../targets/outline.ts";
import { areaHarmonics } from "./area-harmonics.ts";
import { closedOutline } from "./closed.ts";
import { outlineOfPatches } from "./join.ts";
import { normalise, type Ring, resample } from "./outline.ts";
import type { ShapeSettings } from "./settings.ts";
import { chords, radii, triangleAreas } from "./signatures.ts";
import { profileOf } from "./warp.ts";

const POINTS = 128;
const SPANS = [2, 4, 8, 12, 16, 24, 32, 48];
const HARMONICS = 16;
const CLOSED_SPANS = [4, 12, 32];
const CLOSED_HARMONICS = 12;
/** The parts of the closed outline and of the area in the descriptor, beside the outline's 1. */
const CLOSED_WEIGHT = 0.6;
const AREA_WEIGHT = 0.6;
/** In pixels. Anything smaller is shaped by the grid. */
export const LEAST_AREA = 20;

export interface Description {
  /** Fourier magnitudes, of length 1 as a vector. */
  descriptor: Float32Array;
  /** What the outline does at each of its points, for laying two outlines against each other. */
  profile: Float32Array;
  /** The same for the outline with its narrow gaps filled. */
  closedProfile: Float32Array;
}

const fft = new FFT(POINTS);
const spectrum: number[] = fft.createComplexArray();

function magnitudes(signature: ArrayLike<number>, count: number): number[] {
  fft.realTransform(spectrum, signature);
  return Array.from({ length: count }, (_, k) => Math.sqrt(spectrum[2 * k] ** 2 + spectrum[2 * k + 1] ** 2));
}

function withLength(length: number, vector: number[]): number[] {
  const norm = Math.hypot(...vector) || 1;
  return vector.map((value) => (length * value) / norm);
}

/** Square roots keep the first harmonics from drowning the rest. */
function outlineHarmonics(ring: Ring, spans: number[], count: number): number[] {
  const signatures = [radii(ring), ...spans.flatMap((span) => [triangleAreas(ring, span), chords(ring, span)])];
  return signatures.flatMap((signature) => withLength(1, magnitudes(signature, count).map(Math.sqrt)));
}

function richDescriptor(ring: Ring, closed: Ring, area: Ring[]): number[] {
  return [
    ...withLength(1, outlineHarmonics(ring, SPANS, HARMONICS)),
    ...withLength(CLOSED_WEIGHT, outlineHarmonics(closed, CLOSED_SPANS, CLOSED_HARMONICS)),
    ...withLength(AREA_WEIGHT, areaHarmonics(area).map(Math.sqrt)),
  ];
}

/** The paper's: the points' distances from their centre, in order of angle. */
function radialDescriptor(ring: Ring): number[] {
  const points = Array.from(radii(ring), (radius, i) => ({ radius, angle: Math.atan2(ring.y[i], ring.x[i]) }));
  return magnitudes(
    points.sort((a, b) => a.angle - b.angle).map(({ radius }) => radius),
    POINTS / 2,
  );
}

export function describeOutline([outer, ...holes]: Outline, kind: ShapeSettings["descriptor"]): Description {
  const ring = normalise(resample(outer, POINTS));
  const closed = normalise(resample(closedOutline(ring), POINTS));
  const area = [resample(outer, POINTS), ...holes.map((hole) => resample(hole, POINTS / 2))];
  const descriptor = kind === "rich" ? richDescriptor(ring, closed, area) : radialDescriptor(ring);
  return {
    descriptor: new Float32Array(withLength(1, descriptor)),
    profile: profileOf(ring),
    closedProfile: profileOf(closed),
  };
}

export function describeTarget(group: Patch[], frameWidth: number, { descriptor }: ShapeSettings): Description {
  const area = areaOf(group);
  if (area < LEAST_AREA) {
    throw new InputError("too-small", `its shape has an area of ${area}, and an outline needs ${LEAST_AREA} pixels`);
  }
  return describeOutline(outlineOfPatches(group, frameWidth), descriptor);
}
