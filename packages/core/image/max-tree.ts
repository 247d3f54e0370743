import type { Mask } from "./image.ts";

/**
 * Every four-connected region of every upper level set, nested by inclusion.
 * A node's number is below its parent's, so one rising loop visits children first; the root is last and its own parent.
 */
export interface MaxTree {
  /** For each pixel, the smallest region that holds it. */
  nodeOf: Int32Array;
  parent: Int32Array;
  /** The lowest value in each region. */
  level: Uint8Array;
  /** One pixel of each region. */
  seed: Int32Array;
}

function brightestFirst(values: Uint8Array): Int32Array {
  const starts = new Int32Array(257);
  for (let i = 0; i < values.length; i++) starts[256 - values[i]]++;
  for (let rank = 1; rank < 256; rank++) starts[rank] += starts[rank - 1];
  const order = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) order[starts[255 - values[i]]++] = i;
  return order;
}

/** For each pixel, a later one in the order that lies in the same region or in the next larger. */
function linkPixels({ width, values }: Mask, order: Int32Array): Int32Array {
  const link = new Int32Array(values.length);
  // Union-find, by size: a root holds minus its set's size, and 0 is a pixel not reached yet. Others hold root + 1.
  const sets = new Int32Array(values.length);
  const latest = new Int32Array(values.length);
  for (let i = 0; i < order.length; i++) {
    const pixel = order[i];
    const x = pixel % width;
    let mine = pixel;
    sets[pixel] = -1;
    link[pixel] = latest[pixel] = pixel;
    for (let side = 0; side < 4; side++) {
      if (side === 0 ? x === 0 : side === 1 && x === width - 1) continue;
      let theirs = side < 2 ? pixel + 2 * side - 1 : pixel + (2 * side - 5) * width;
      if (theirs < 0 || theirs >= sets.length || sets[theirs] === 0) continue;
      while (sets[theirs] > 0) theirs = sets[theirs] - 1;
      if (theirs === mine) continue;
      link[latest[theirs]] = pixel;
      const larger = sets[theirs] < sets[mine] ? theirs : mine;
      const smaller = theirs + mine - larger;
      sets[larger] += sets[smaller];
      sets[smaller] = larger + 1;
      latest[larger] = pixel;
      mine = larger;
    }
  }
  return link;
}

/** Berger, Géraud, Levillain and Widynski (2007). */
export function buildMaxTree(image: Mask): MaxTree {
  const { values } = image;
  const order = brightestFirst(values);
  const link = linkPixels(image, order);
  let count = 1;
  for (let pixel = 0; pixel < link.length; pixel++) if (values[link[pixel]] !== values[pixel]) count++;

  const nodeOf = new Int32Array(values.length);
  const parent = new Int32Array(count);
  const seed = new Int32Array(count);
  const level = new Uint8Array(count);
  for (let i = order.length - 1; i >= 0; i--) {
    const pixel = order[i];
    const next = link[pixel];
    if (next !== pixel && values[next] === values[pixel]) {
      nodeOf[pixel] = nodeOf[next];
    } else {
      nodeOf[pixel] = --count;
      parent[count] = nodeOf[next];
      seed[count] = pixel;
      level[count] = values[pixel];
    }
  }
  return { nodeOf, parent, level, seed };
}

/** Turns each node's own share of a quantity into the total over its whole region, in place. */
export function accumulate({ parent }: MaxTree, shares: Float64Array): void {
  for (let node = 0; node < parent.length - 1; node++) shares[parent[node]] += shares[node];
}
