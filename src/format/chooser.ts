// Where the values of a new input come from. Generating, listing and shrinking each have a `Chooser`.
import type { GraphRequest } from './construct';
import type { ReadFacts } from './facts';
import type { Pattern } from './pattern';
import type { Edge } from './structures';
import type { Loop, Read } from './syntax';
import type { InputToken } from './validate';

/** All that is known when a value is to be chosen. */
export interface ValueRequest {
  readonly read: Read;
  readonly facts: ReadFacts;
  /** The bounds of a number, in units of its last decimal; or of a word's length. */
  readonly least: bigint;
  readonly most: bigint;
  readonly decimals: number;
  readonly pattern?: Pattern;
  /** How many proposals have been refused. */
  readonly refused: number;
  readonly turn: Turn;
  /** What the input that is being written again had here. */
  readonly recorded?: InputToken;
}

/** Where the innermost loop has got to. */
export interface Turn {
  readonly index: number;
  /** How many turns it will have, or is meant to. */
  readonly count: number;
  /** The counts of this loop and of the loops around it, multiplied together. */
  readonly product: number;
  readonly isRetry?: boolean;
}

export interface Chooser {
  /** A text is taken as it is written. A number is in units of its last decimal. */
  value(request: ValueRequest): string | bigint;
  decimals(read: Read, least: number, most: number): number;
  /** Asked where the text ahead decides: how often a WHILE turns, and which way an IF goes. */
  turns(loop: Loop, outer: Turn): number;
  branch(): boolean;
  /** A whole graph, with its vertices from 0. Without one, its values are asked for one by one. */
  graph(request: GraphRequest, isRecorded: boolean): readonly Edge[] | undefined;
  /** A number from 0 to one less than `count`. */
  choose(count: number): number;
}

export function clamp(
  value: bigint,
  { least, most }: Pick<ValueRequest, 'least' | 'most'>,
): bigint {
  if (value < least) return least;
  return value > most ? most : value;
}

/** The values of a range by their distance from zero: 0, 1, -1, 2 and so on. */
export function nthSimplest(rank: number, range: Pick<ValueRequest, 'least' | 'most'>): bigint {
  const origin = clamp(0n, range);
  const step = BigInt(rank);
  if (origin === range.least) return clamp(origin + step, range);
  if (origin === range.most) return clamp(origin - step, range);
  return clamp(rank % 2 ? (step + 1n) / 2n : -step / 2n, range);
}
