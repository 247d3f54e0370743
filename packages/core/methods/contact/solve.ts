import { resident, scratchFloats, withScratch } from "../../../kernels/arena.ts";
import { convolve } from "../../../kernels/convolve.ts";
import { combine } from "../../../kernels/dense.ts";
import { gaussianTaps } from "../../image/blur.ts";
import type { Box, Image } from "../../image/image.ts";
import { minimise } from "../../numeric/lbfgs.ts";
import { clamp } from "../../numeric/statistics.ts";
import type { Grid } from "./features.ts";
import { ContactModel, type Scalars } from "./model.ts";
import { T } from "./tuning.ts";

export interface Recovery extends Scalars {
  /** Positive where the surface was touched. */
  level: Image;
  box: Box;
  cells: Box;
  /** The root mean square of what the model leaves unexplained, as a share of the peak. */
  misfit: number;
  steps: number;
}

/** The first outline: half the height of the data, deblurred by a few accelerated steps that allow no negative heat. */
function startingLevel({ width, data, blur: sigma, gain, smallness }: Grid): Float32Array {
  return withScratch(() => {
    const taps = resident(gaussianTaps(sigma * T.dSigma));
    const [seen, heat, ahead, blurred, step] = [data, data, data, data, data].map(resident);
    const most = T.dCap * gain;
    for (let round = 0; round < T.dRounds; round++) {
      convolve(ahead, blurred, width, taps, taps);
      combine(blurred, 1, seen, -1, blurred);
      convolve(blurred, step, width, taps, taps);
      const momentum = (round + 1) / (round + T.dMom);
      for (let at = 0; at < heat.length; at++) {
        const free = ahead[at] + T.dStep * step[at];
        const next = free < 0 ? 0 : free > most ? most : free;
        ahead[at] = next + momentum * (next - heat[at]);
        heat[at] = next;
      }
    }
    const wide = resident(gaussianTaps(sigma * T.sWide));
    convolve(heat, blurred, width, wide, wide);
    combine(heat, 1 + T.sharpen, heat, -T.sharpen, blurred);
    const middle = (T.mid + T.midSmall * smallness) * gain;
    const level = new Float32Array(heat.length);
    for (let at = 0; at < level.length; at++)
      level[at] = clamp((T.slope / gain) * (heat[at] - middle), -T.clip, T.clip2);
    return level;
  });
}

function recover(grid: Grid): Recovery {
  return withScratch(() => {
    const model = new ContactModel(grid, startingLevel(grid));
    const point = scratchFloats(model.size).fill(0);
    const information = grid.weight.reduce((sum, weight) => sum + weight, 0);
    const effort = Math.min((6000 / model.size) ** (T.effort ?? 0.3), 2);
    let steps = 0;
    for (const [well, most] of [
      [T.w1, T.s1],
      [T.w2, T.s2],
      [T.w3, T.s3],
    ]) {
      model.well = well;
      steps += minimise(model.energy, point, { steps: most * effort, leastGain: T.leastGain * model.size });
    }
    model.energy(point, scratchFloats(model.size));
    const level = { width: grid.width, height: grid.height, values: model.level.slice() };
    return {
      ...model.scalars(point),
      level,
      box: grid.box,
      cells: grid.cells,
      misfit: Math.sqrt((2 * model.misfit) / information) || 0,
      steps,
    };
  });
}

export function recoverContacts(grids: Grid[]): Recovery[] {
  return grids.map(recover);
}
