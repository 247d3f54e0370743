import type { Mask, Size } from "./image.ts";

/** The steps to a pixel's eight neighbours. Direction d and direction 7 − d are opposite. */
export function neighbourSteps(width: number): Int32Array {
  return Int32Array.of(-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1);
}

/** Whole-number costs of a two-class labelling. Pixels on the grid's border must have no costs, to or from them. */
export interface CutCosts extends Size {
  /** What each pixel gains by being inside; negative if it would rather be outside. */
  gain: Int32Array;
  /** At 8 × pixel + direction: the cost of that pixel being inside while that neighbour is outside. */
  parting: Int32Array;
}

const [INSIDE, FREE, OUTSIDE] = [1, 0, -1];
const [TERMINAL, ORPHAN] = [8, 9];

/** Two search trees, grown from the pixels that gain and from those that lose, and mended after each push of flow. */
class Flow {
  readonly side: Int8Array;
  private readonly gain: Int32Array;
  private readonly room: Int32Array;
  private readonly steps: Int32Array;
  /** The direction of each pixel's parent in its tree. */
  private readonly parent: Uint8Array;
  /** The last push after which a pixel was known to reach its terminal, and in how many steps. */
  private readonly checked: Int32Array;
  private readonly depth: Int32Array;
  private readonly waiting: Uint8Array;
  private readonly orphans: number[] = [];
  private active: number[] = [];
  private pushes = 0;

  constructor({ width, gain, parting }: CutCosts) {
    this.gain = gain;
    this.room = parting;
    this.steps = neighbourSteps(width);
    this.side = new Int8Array(gain.length);
    this.parent = new Uint8Array(gain.length).fill(TERMINAL);
    this.checked = new Int32Array(gain.length);
    this.depth = new Int32Array(gain.length);
    this.waiting = new Uint8Array(gain.length);
    for (let pixel = 0; pixel < gain.length; pixel++) {
      this.side[pixel] = Math.sign(gain[pixel]);
      if (gain[pixel] !== 0) this.wake(pixel);
    }
  }

  saturate(): void {
    while (this.active.length > 0) {
      const round = this.active;
      this.active = [];
      for (const pixel of round) {
        this.waiting[pixel] = 0;
        this.grow(pixel);
      }
    }
  }

  private wake(pixel: number): void {
    if (!this.waiting[pixel]) this.active.push(pixel);
    this.waiting[pixel] = 1;
  }

  /** The link along which a tree of this side would grow from the pixel: flow leaves the inside and enters the outside. */
  private link(pixel: number, direction: number, side: number): number {
    return side === INSIDE ? 8 * pixel + direction : 8 * (pixel + this.steps[direction]) + 7 - direction;
  }

  private grow(pixel: number): void {
    const { side, steps, room } = this;
    for (let direction = 0; direction < 8 && side[pixel] !== FREE; direction++) {
      const other = pixel + steps[direction];
      if (side[other] === side[pixel]) continue;
      const link = this.link(pixel, direction, side[pixel]);
      if (room[link] === 0) continue;
      if (side[other] === FREE) {
        side[other] = side[pixel];
        this.attach(other, 7 - direction);
        this.wake(other);
      } else {
        this.push(link);
        for (let i = 0; i < this.orphans.length; i++) this.adopt(this.orphans[i]);
        this.orphans.length = 0;
        direction--;
      }
    }
  }

  private attach(pixel: number, direction: number): void {
    this.parent[pixel] = direction;
    this.checked[pixel] = this.checked[pixel + this.steps[direction]];
    this.depth[pixel] = this.depth[pixel + this.steps[direction]] + 1;
  }

  private abandon(pixel: number): void {
    this.parent[pixel] = ORPHAN;
    this.orphans.push(pixel);
  }

  /** Sends all the flow that fits along the path through a link between the two trees. */
  private push(bridge: number): void {
    const from = bridge >> 3;
    const to = from + this.steps[bridge & 7];
    const amount = Math.min(this.room[bridge], this.narrowest(from), this.narrowest(to));
    this.send(bridge, amount);
    this.drain(from, amount);
    this.drain(to, amount);
    this.pushes++;
  }

  private send(link: number, amount: number): void {
    this.room[link] -= amount;
    this.room[this.link(link >> 3, link & 7, OUTSIDE)] += amount;
  }

  private narrowest(start: number): number {
    const { parent, steps } = this;
    const side = this.side[start];
    let least = 2 ** 30;
    let pixel = start;
    for (; parent[pixel] !== TERMINAL; pixel += steps[parent[pixel]]) {
      least = Math.min(least, this.room[this.link(pixel, parent[pixel], -side)]);
    }
    return Math.min(least, side * this.gain[pixel]);
  }

  private drain(start: number, amount: number): void {
    const side = this.side[start];
    let pixel = start;
    while (this.parent[pixel] !== TERMINAL) {
      const direction = this.parent[pixel];
      const link = this.link(pixel, direction, -side);
      this.send(link, amount);
      if (this.room[link] === 0) this.abandon(pixel);
      pixel += this.steps[direction];
    }
    this.gain[pixel] -= side * amount;
    if (this.gain[pixel] === 0) this.abandon(pixel);
  }

  /** How many steps lead from the pixel to its terminal, or −1 if the way is broken. */
  private rootedDepth(start: number): number {
    const { parent, steps, checked, depth, pushes } = this;
    let length = 0;
    let pixel = start;
    for (; parent[pixel] < TERMINAL && checked[pixel] !== pushes; pixel += steps[parent[pixel]]) length++;
    if (parent[pixel] === ORPHAN) return -1;
    const total = length + depth[pixel];
    for (let at = start, left = total; at !== pixel; at += steps[parent[at]]) {
      checked[at] = pushes;
      depth[at] = left--;
    }
    return total;
  }

  /** Finds an orphan the nearest new parent in its tree, or frees it and orphans its children. */
  private adopt(pixel: number): void {
    const { side, steps, room, parent } = this;
    const own = side[pixel];
    let best = -1;
    let nearest = 2 ** 30;
    for (let direction = 0; direction < 8; direction++) {
      const other = pixel + steps[direction];
      if (side[other] !== own || room[this.link(pixel, direction, -own)] === 0) continue;
      const depth = this.rootedDepth(other);
      if (depth < 0 || depth >= nearest) continue;
      nearest = depth;
      best = direction;
    }
    if (best >= 0) {
      this.attach(pixel, best);
      return;
    }
    side[pixel] = FREE;
    for (let direction = 0; direction < 8; direction++) {
      const other = pixel + steps[direction];
      if (side[other] !== own) continue;
      if (room[this.link(pixel, direction, -own)] > 0) this.wake(other);
      if (parent[other] === 7 - direction) this.abandon(other);
    }
  }
}

/**
 * The smallest of the cheapest insides, exactly. The costs are used up.
 * Boykov and Kolmogorov (2004).
 */
export function minimumCut(costs: CutCosts): Mask {
  const flow = new Flow(costs);
  flow.saturate();
  const values = new Uint8Array(flow.side.length);
  for (let pixel = 0; pixel < values.length; pixel++) if (flow.side[pixel] === INSIDE) values[pixel] = 1;
  return { width: costs.width, height: costs.height, values };
}
