import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** The same seed gives the same choices on every machine. */
export class Random {
  private readonly generator;

  constructor(seed: number, generatorOf = mersenne) {
    this.generator = generatorOf(seed);
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return uniformInt(this.generator, least, most);
  }

  pick<Item>(items: ArrayLike<Item>): Item {
    return items[this.between(0, items.length - 1)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.between(0, last);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}

export const PRESETS = ['sample', 'easy', 'hard', 'edge'] as const;
export type Preset = (typeof PRESETS)[number];

export const DEFAULT_SEED = 1;
export const LARGEST_SEED = 2 ** 32 - 1;
export const SEED_RULE = `Give a whole number from 0 to ${LARGEST_SEED}.`;

export function isSeed(text: string): boolean {
  return /^\d+$/.test(text) && Number(text) <= LARGEST_SEED;
}
