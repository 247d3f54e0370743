/** Points one after another, each of `dimensions` values. */
export interface Points {
  values: ArrayLike<number>;
  dimensions: number;
  /** How often each point occurs. Default: once. */
  counts?: ArrayLike<number>;
}

export interface Clustering {
  /** The exponent p on the memberships. At 1 they are 0 or 1, which is k-means. */
  fuzziness: number;
  /** With it, distances are measured through a Gaussian kernel exp(−d² / width²). */
  kernelWidth?: number;
}

export interface Clusters {
  /** Centre by centre. */
  centres: Float64Array;
  /** Point by point, one for each centre. A point's memberships sum to one. */
  memberships: Float64Array;
}

const SETTLED = 1e-6;

export function squaredDistance(
  { values, dimensions }: Points,
  point: number,
  centres: Float64Array,
  centre: number,
): number {
  let sum = 0;
  for (let d = 0; d < dimensions; d++) sum += (values[point * dimensions + d] - centres[centre * dimensions + d]) ** 2;
  return sum;
}

function dissimilarity(squared: number, { kernelWidth }: Clustering): number {
  return kernelWidth === undefined ? squared : -Math.expm1(-squared / kernelWidth ** 2);
}

/** The memberships that minimise the cost, given the centres. */
export function bestMemberships(points: Points, centres: Float64Array, clustering: Clustering): Float64Array {
  const classes = centres.length / points.dimensions;
  const memberships = new Float64Array((points.values.length / points.dimensions) * classes);
  const exponent = 1 / (clustering.fuzziness - 1);
  const distances = new Float64Array(classes);
  for (let point = 0, row = 0; row < memberships.length; point++, row += classes) {
    let least = Infinity;
    for (let c = 0; c < classes; c++) {
      distances[c] = dissimilarity(squaredDistance(points, point, centres, c), clustering);
      least = Math.min(least, distances[c]);
    }
    let sum = 0;
    for (let c = 0; c < classes; c++) {
      // Relative to the nearest centre, so that a point on a centre and an infinite exponent both stay finite.
      memberships[row + c] = distances[c] === least ? 1 : (least / distances[c]) ** exponent;
      sum += memberships[row + c];
    }
    for (let c = 0; c < classes; c++) memberships[row + c] /= sum;
  }
  return memberships;
}

/** Each centre moved to the weighted mean of its members. One with no members stays. */
export function bestCentres(points: Points, { centres, memberships }: Clusters, clustering: Clustering): Float64Array {
  const { values, dimensions, counts } = points;
  const classes = centres.length / dimensions;
  const sums = new Float64Array(centres.length);
  const totals = new Float64Array(classes);
  for (let point = 0; point < values.length / dimensions; point++) {
    for (let c = 0; c < classes; c++) {
      let weight = (counts?.[point] ?? 1) * memberships[point * classes + c] ** clustering.fuzziness;
      if (clustering.kernelWidth) weight *= 1 - dissimilarity(squaredDistance(points, point, centres, c), clustering);
      totals[c] += weight;
      for (let d = 0; d < dimensions; d++) sums[c * dimensions + d] += weight * values[point * dimensions + d];
    }
  }
  return sums.map((sum, at) => {
    const total = totals[Math.floor(at / dimensions)];
    return total > 0 ? sum / total : centres[at];
  });
}

/** The sum, over points and centres, of membership^p × dissimilarity. */
export function clusterCost(points: Points, { centres, memberships }: Clusters, clustering: Clustering): number {
  const classes = centres.length / points.dimensions;
  return memberships.reduce((cost, membership, at) => {
    const point = Math.floor(at / classes);
    const distance = dissimilarity(squaredDistance(points, point, centres, at % classes), clustering);
    return cost + (points.counts?.[point] ?? 1) * membership ** clustering.fuzziness * distance;
  }, 0);
}

/** Fuzzy c-means from the given centres, until they settle or the rounds run out. */
export function fuzzyClusters(
  points: Points,
  start: Float64Array,
  clustering: Clustering & { rounds: number },
): Clusters & { rounds: number } {
  let clusters = { centres: start, memberships: bestMemberships(points, start, clustering) };
  let rounds = 0;
  for (let moving = true; moving && rounds < clustering.rounds; rounds++) {
    const centres = bestCentres(points, clusters, clustering);
    moving = clusters.centres.some((old, at) => Math.abs(old - centres[at]) > SETTLED);
    clusters = { centres, memberships: bestMemberships(points, centres, clustering) };
  }
  return { ...clusters, rounds };
}
