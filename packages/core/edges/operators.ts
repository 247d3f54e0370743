import { inverse, Matrix } from "ml-matrix";
import type { Operators } from "../../kernels/derivatives.ts";
import type { EdgeSettings } from "./settings.ts";

export type KernelSettings = Pick<EdgeSettings, "mix" | "degree" | "width" | "penalty">;
type Point = readonly [x: number, y: number];

/** A pixel's 3×3 neighbourhood, row by row. */
const NEIGHBOURS: Point[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y] as const));

function mixedKernel([x, y]: Point, [u, v]: Point, { mix, degree, width }: KernelSettings): number {
  return mix * (x * u + y * v + 1) ** degree + (1 - mix) * Math.exp(-((x - u) ** 2 + (y - v) ** 2) / width ** 2);
}

/** The derivatives of K(·, neighbour) at the centre. */
function kernelDerivatives([u, v]: Point, { mix, degree, width }: KernelSettings): Record<keyof Operators, number> {
  const gaussian = (1 - mix) * Math.exp(-(u * u + v * v) / width ** 2);
  const rate = 2 / width ** 2;
  const first = mix * degree + gaussian * rate;
  const second = mix * degree * (degree - 1) + gaussian * rate ** 2;
  return {
    x: first * u,
    y: first * v,
    xx: second * u * u - gaussian * rate,
    xy: second * u * v,
    yy: second * v * v - gaussian * rate,
  };
}

/** The matrix that turns nine greys into the fit's α: A − A11ᵀA / 1ᵀA1, with A = (K + I/γ)⁻¹. */
function greysToWeights(settings: KernelSettings): Matrix {
  const gram = new Matrix(NEIGHBOURS.map((one) => NEIGHBOURS.map((other) => mixedKernel(one, other, settings))));
  const a = inverse(gram.add(Matrix.eye(NEIGHBOURS.length).div(settings.penalty)));
  const sums = Matrix.columnVector(a.sum("row"));
  return a.sub(sums.mmul(sums.transpose()).div(sums.sum()));
}

/** The least-squares SVM's surface is linear in the greys, so its derivatives at the centre are fixed masks. */
export function lssvmOperators(settings: KernelSettings): Operators {
  const weights = greysToWeights(settings);
  const derivatives = NEIGHBOURS.map((neighbour) => kernelDerivatives(neighbour, settings));
  const mask = (name: keyof Operators): number[] =>
    Matrix.rowVector(derivatives.map((each) => each[name]))
      .mmul(weights)
      .to1DArray();
  return { x: mask("x"), y: mask("y"), xx: mask("xx"), xy: mask("xy"), yy: mask("yy") };
}

const outer = (down: number[], across: number[]): number[] => down.flatMap((a) => across.map((b) => a * b));
const [SMOOTH, SLOPE, CURVE] = [
  [0.25, 0.5, 0.25],
  [-0.5, 0, 0.5],
  [1, -2, 1],
];

export const SOBEL: Operators = {
  x: outer(SMOOTH, SLOPE),
  y: outer(SLOPE, SMOOTH),
  xx: outer(SMOOTH, CURVE),
  xy: outer(SLOPE, SLOPE),
  yy: outer(CURVE, SMOOTH),
};
