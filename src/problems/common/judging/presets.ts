export const PRESETS = ['sample', 'easy', 'hard', 'edge'] as const;
export type Preset = (typeof PRESETS)[number];

export const DEFAULT_SEED = 1;
export const LARGEST_SEED = 2 ** 32 - 1;
export const SEED_RULE = `Give a whole number from 0 to ${LARGEST_SEED}.`;

export function isSeed(text: string): boolean {
  return /^\d+$/.test(text) && Number(text) <= LARGEST_SEED;
}
