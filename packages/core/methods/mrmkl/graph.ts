import { FEATURES, X, Y } from "./features.ts";

/** Each pixel's neighbours in W: two are joined where either is among the other's k nearest by position. */
export function positionGraph(features: Float32Array, k: number): number[][] {
  const count = features.length / FEATURES;
  const joined = Array.from({ length: count }, () => new Set<number>());
  const nearest = Math.min(k, count - 1);
  for (let i = 0; i < count; i++) {
    // Whole squared distances with the index in the low digits: one number to rank by, and no ties.
    const keys = new Float64Array(nearest).fill(Infinity);
    for (let j = 0; j < count; j++) {
      const dx = features[i * FEATURES + X] - features[j * FEATURES + X];
      const dy = features[i * FEATURES + Y] - features[j * FEATURES + Y];
      const key = (dx * dx + dy * dy) * count + j;
      if (j === i || key > keys[nearest - 1]) continue;
      let rank = nearest - 1;
      for (; rank > 0 && keys[rank - 1] > key; rank--) keys[rank] = keys[rank - 1];
      keys[rank] = key;
    }
    for (const key of keys) {
      joined[i].add(key % count);
      joined[key % count].add(i);
    }
  }
  return joined.map((neighbours) => [...neighbours]);
}
