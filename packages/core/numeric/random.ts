import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export interface Random {
  /** In low..high, never high itself. */
  uniform(low?: number, high?: number): number;
  /** In 0..count − 1. */
  index(count: number): number;
  normal(): number;
}

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds start with nearly the same numbers.
  generator.jump();
  const uniform = (low = 0, high = 1): number => low + (high - low) * uniformFloat64(generator);
  return {
    uniform,
    index: (count) => Math.floor(uniform(0, count)),
    normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(uniform(0, 2 * Math.PI)),
  };
}

/** Up to `count` different items, in random order. Shuffles the front of `items`. */
export function draw<T>(items: T[], count: number, random: Random): T[] {
  const taken = Math.min(count, items.length);
  for (let i = 0; i < taken; i++) {
    const other = i + random.index(items.length - i);
    [items[i], items[other]] = [items[other], items[i]];
  }
  return items.slice(0, taken);
}
