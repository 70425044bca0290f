// The automaton that reads a board as a row of pieces, each of which ends as one peg.
import { PEG } from './board';

export type PieceKind = 'lone' | 'left pair' | 'right pair' | 'group' | 'mirrored group';

// The seams: between two pieces, all that matters is who may land on the hole there.
/** The hole just passed can take a pair that jumps left. */
export const FREE = 0;
/** It cannot. */
export const BLOCKED = 1;
/** The pair just passed jumps right, and needs the next hole. */
const CLAIMED = 2;
const SEAMS = [FREE, BLOCKED, CLAIMED];

export function isSeam(state: number): boolean {
  return state < SEAMS.length;
}

export interface Transition {
  readonly from: number;
  readonly to: number;
  /** 1 if it begins a piece, else 0. */
  readonly cost: number;
  readonly begins: PieceKind | undefined;
}

export interface Automaton {
  readonly states: number;
  readonly onEmpty: readonly Transition[];
  readonly onPeg: readonly Transition[];
}

/** Some holes of a pattern. Its first part and its last are never repeated. */
interface Part {
  readonly holes: string;
  /** Any number of times, or not at all. */
  readonly isRepeated: boolean;
}

const one = (holes: string): Part => ({ holes, isRepeated: false });
const any = (holes: string): Part => ({ holes, isRepeated: true });

/** Groups reduce to one peg within their own holes, and leave both end holes free. */
const GROUPS = [
  [one('oo'), any('-o'), any('oo'), one('-o')],
  [one('oo'), any('-o'), one('--'), any('oo'), any('o-'), one('oo')],
  [one('oo'), any('-o'), one('oo-o'), any('oo'), any('o-'), one('oo')],
];

function mirrored(pattern: readonly Part[]): Part[] {
  return pattern.map((part) => ({ ...part, holes: [...part.holes].reverse().join('') })).reverse();
}

class AutomatonBuilder implements Automaton {
  states = SEAMS.length;
  readonly onEmpty: Transition[] = [];
  readonly onPeg: Transition[] = [];

  /** Lets a pattern lead from some seams to another. Without a kind, it is no piece and costs nothing. */
  allow(
    entries: readonly number[],
    pattern: readonly Part[],
    exit: number,
    kind?: PieceKind,
  ): void {
    /** The states that the parts so far can end in. */
    let ends = entries;
    pattern.forEach(({ holes, isRepeated }, index) => {
      const isLastPart = index === pattern.length - 1;
      const path = [...holes].map((_, at) =>
        isLastPart && at === holes.length - 1 ? exit : this.states++,
      );
      const ownEnd = path[path.length - 1];
      const starts = isRepeated ? [...ends, ownEnd] : ends;
      path.forEach((to, at) => {
        for (const from of at === 0 ? starts : [path[at - 1]]) this.link(from, holes[at], to, kind);
      });
      ends = isRepeated ? starts : [ownEnd];
    });
  }

  private link(from: number, hole: string, to: number, kind: PieceKind | undefined): void {
    const begins = isSeam(from) ? kind : undefined;
    (hole === PEG ? this.onPeg : this.onEmpty).push({ from, to, cost: begins ? 1 : 0, begins });
  }
}

function build(): Automaton {
  const builder = new AutomatonBuilder();
  builder.allow([FREE, BLOCKED], [one('-')], FREE);
  builder.allow([CLAIMED], [one('-')], BLOCKED);
  builder.allow([FREE, BLOCKED], [one('o')], BLOCKED, 'lone');
  builder.allow([FREE], [one('oo')], FREE, 'left pair');
  builder.allow(SEAMS, [one('oo')], CLAIMED, 'right pair');
  for (const group of GROUPS) {
    builder.allow(SEAMS, group, FREE, 'group');
    builder.allow(SEAMS, mirrored(group), FREE, 'mirrored group');
  }
  return builder;
}

export const AUTOMATON = build();
