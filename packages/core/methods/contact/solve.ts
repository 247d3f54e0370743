import { scratchFloats, withScratch } from "../../../kernels/arena.ts";
import type { Image } from "../../image/image.ts";
import { minimise } from "../../numeric/lbfgs.ts";
import type { Grid } from "./features.ts";
import { ContactModel, type Scalars } from "./model.ts";

export interface Recovery extends Scalars, Pick<Grid, "box" | "cells"> {
  /** Positive where the surface was touched. */
  level: Image;
  /** The root mean square of what the model leaves unexplained, as a share of the peak. */
  misfit: number;
}

/** A shallow well first, while the outline finds its place. The steps are for a grid of the usual size. */
const ROUNDS = [
  { well: 0.6, steps: 16 },
  { well: 2.5, steps: 30 },
];
const USUAL_CELLS = 6000;
const LEAST_GAIN_PER_CELL = 1e-4;

function recover(grid: Grid): Recovery {
  return withScratch(() => {
    const model = new ContactModel(grid);
    const point = scratchFloats(model.size).fill(0);
    // A large grid means a sharp trace, whose first outline is nearly right.
    const share = Math.min(Math.sqrt(USUAL_CELLS / model.size), 2);
    for (const { well, steps } of ROUNDS) {
      model.well = well;
      minimise(model.energy.bind(model), point, { steps: share * steps, leastGain: LEAST_GAIN_PER_CELL * model.size });
    }
    model.energy(point, scratchFloats(model.size));
    const { width, height, box, cells, weight } = grid;
    const misfit = Math.sqrt((2 * model.misfit) / weight.reduce((a, b) => a + b)) || 0;
    return { ...model.scalars(point), level: { width, height, values: model.level.slice() }, box, cells, misfit };
  });
}

export function recoverContacts(grids: Grid[]): Recovery[] {
  return grids.map(recover);
}
