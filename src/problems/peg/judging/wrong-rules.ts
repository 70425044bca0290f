import { times } from '../../../base/lists';
import { listed } from '../../../base/text/words';
import { type Belief, bothOf } from '../../common/judging/misreading';
import { ASSIGNMENT_HOLES, type Board, PEG } from '../board';

/*
 * Peg Removal under any rules, right or wrong, by exhaustive search over boards as bits.
 * Cost: each position once for each `Game`. Tested against the solver under the true rules.
 */

const LAST_HOLE = ASSIGNMENT_HOLES - 1;

/** Holes count from 0 at the board's left end, so those beyond that end are negative. */
export interface Leap {
  readonly from: number;
  readonly over: number;
  readonly to: number;
}

export interface Rules {
  readonly leaps: readonly Leap[];
  /** Whether a peg in this hole counts as left. All do, if this is absent. */
  readonly counts?: (hole: number) => boolean;
  /** A peg that lands beyond an end is gone. */
  readonly fallsOff?: boolean;
}

/** The most holes that any rules add at an end. */
const MAX_BEYOND = 4;

function leapsWithin(first: number, last: number): Leap[] {
  return times(last - first - 1, (at) => first + at + 1).flatMap((over) => [
    { from: over - 1, over, to: over + 1 },
    { from: over + 1, over, to: over - 1 },
  ]);
}

function isOnBoard(hole: number): boolean {
  return hole >= 0 && hole <= LAST_HOLE;
}

export function isAmong(leaps: readonly Leap[], { from, to }: Leap): boolean {
  return leaps.some((leap) => leap.from === from && leap.to === to);
}

export const TRUE_LEAPS: readonly Leap[] = leapsWithin(0, LAST_HOLE);

const bitOf = (hole: number): number => 1 << (hole + MAX_BEYOND);
const ALL_HOLES = times(ASSIGNMENT_HOLES + 2 * MAX_BEYOND, (at) => at - MAX_BEYOND);

export class Game {
  /** By position: the numbers of pegs at the dead ends that it leads to, as a set of bits. */
  private readonly endings = new Map<number, number>();

  constructor(readonly rules: Rules) {}

  /** Every number of pegs that play to a dead end can leave, the fewest first. */
  deadEnds(board: Board): number[] {
    const endings = this.endingsOf(positionOf(board));
    return times(ASSIGNMENT_HOLES + 1, (pegs) => pegs).filter((pegs) => (endings >> pegs) & 1);
  }

  /** Jumps to a dead end with so many pegs. It keeps to `guide` for as long as it can. */
  lineTo(board: Board, pegs: number, guide: readonly Leap[] = []): Leap[] {
    const line: Leap[] = [];
    for (let position = positionOf(board); ;) {
      const good = this.leapsAt(position).filter(
        (leap) => (this.endingsOf(this.after(position, leap)) >> pegs) & 1,
      );
      const next = good.find((leap) => isAmong(guide, leap)) ?? good.at(0);
      if (!next) return line;
      line.push(next);
      position = this.after(position, next);
    }
  }

  figureOf(board: Board, line: readonly Leap[], marked: readonly Leap[]): JumpsFigure {
    const reached = line.map(({ to }) => to);
    const left = -Math.min(0, ...reached);
    const right = Math.max(LAST_HOLE, ...reached) - LAST_HOLE;
    const positions = [positionOf(board)];
    for (const [step, leap] of line.entries()) positions.push(this.after(positions[step], leap));
    const rows = positions.map((position, step) => {
      const leap = line.at(step);
      return {
        pegs: times(left + ASSIGNMENT_HOLES + right, (at) => (position & bitOf(at - left)) !== 0),
        jump: leap && {
          from: leap.from + left,
          over: leap.over + left,
          to: leap.to + left,
          isMarked: marked.includes(leap),
        },
      };
    });
    return { rows, beyond: [Math.abs(left), right] };
  }

  private endingsOf(position: number): number {
    let endings = this.endings.get(position) ?? 0;
    if (endings !== 0) return endings;
    for (const leap of this.leapsAt(position))
      endings |= this.endingsOf(this.after(position, leap));
    endings ||= 1 << this.pegsAt(position);
    this.endings.set(position, endings);
    return endings;
  }

  private leapsAt(position: number): Leap[] {
    return this.rules.leaps.filter(
      ({ from, over, to }) =>
        position & bitOf(from) && position & bitOf(over) && !(position & bitOf(to)),
    );
  }

  private after(position: number, { from, over, to }: Leap): number {
    const landed = this.rules.fallsOff && !isOnBoard(to) ? 0 : bitOf(to);
    return (position ^ bitOf(from) ^ bitOf(over)) | landed;
  }

  private pegsAt(position: number): number {
    const { counts = () => true } = this.rules;
    return ALL_HOLES.filter((hole) => position & bitOf(hole) && counts(hole)).length;
  }
}

function positionOf(board: Board): number {
  return [...board].reduce((bits, cell, hole) => (cell === PEG ? bits | bitOf(hole) : bits), 0);
}

// The rules that wrong programs play by. Of those that give the same answers, the plainest is first.

export interface WrongRules extends Belief {
  readonly rules: Rules;
}

export function wrongRules(): WrongRules[] {
  return [...wrongJumps(), ...holesBeyond()];
}

/** Those that keep to the twelve holes. The rest show on too few boards to be seen beside another fault. */
export function wrongJumps(): WrongRules[] {
  return [...oneDirection(), ...endHolesMissed(), ...endsJoined()];
}

/** Each lacks the jumps that either of two mistakes lacks, and has those that either adds. */
export function wrongJumpsInPairs(): WrongRules[] {
  const singles = wrongJumps();
  const both = (first: Rules, second: Rules): Rules => ({
    ...first,
    ...second,
    leaps: [
      ...TRUE_LEAPS.filter((leap) => isAmong(first.leaps, leap) && isAmong(second.leaps, leap)),
      ...[...first.leaps, ...second.leaps].filter((leap) => !isAmong(TRUE_LEAPS, leap)),
    ],
  });
  return singles.flatMap((first, at) =>
    singles
      .slice(at + 1)
      .filter(({ id }) => id !== first.id)
      .map((second) => ({ ...bothOf(first, second), rules: both(first.rules, second.rules) })),
  );
}

function oneDirection(): WrongRules[] {
  return (['left', 'right'] as const).map((way) => ({
    id: 'one-direction',
    title: 'Pegs jump one way only',
    asIf: `pegs could jump only to the ${way}`,
    rule: 'A peg may jump to the left or to the right.',
    rules: { leaps: TRUE_LEAPS.filter(({ from, to }) => to < from === (way === 'left')) },
  }));
}

function endHolesMissed(): WrongRules[] {
  const missed = (asIf: string, isBanned: (leap: Leap) => boolean, rest = {}): WrongRules => ({
    id: 'end-hole-missed',
    title: 'An end hole is missed',
    asIf,
    rule: 'A jump may start from, or land in, any of the twelve holes.',
    rules: { leaps: TRUE_LEAPS.filter((leap) => !isBanned(leap)), ...rest },
  });
  const touches = (holes: number[]) => (leap: Leap) =>
    holes.includes(leap.from) || holes.includes(leap.to);
  const ends = [
    { name: 'first', hole: 0, neighbour: 1 },
    { name: 'last', hole: LAST_HOLE, neighbour: LAST_HOLE - 1 },
  ];
  const [atFirst, atLast] = ends.map(({ name, hole }) => [
    { words: [], isBanned: () => false },
    { words: [`touch the ${name} hole`], isBanned: touches([hole]) },
    { words: [`land in the ${name} hole`], isBanned: ({ to }: Leap) => to === hole },
    { words: [`start from the ${name} hole`], isBanned: ({ from }: Leap) => from === hole },
  ]);
  const bans = atFirst.flatMap((first) =>
    atLast.map((last) =>
      missed(
        `no jump could ${[...first.words, ...last.words].join(', or ')}`,
        (leap) => first.isBanned(leap) || last.isBanned(leap),
      ),
    ),
  );
  return [
    ...bans.slice(1),
    ...ends.flatMap(({ name, hole, neighbour }) => [
      missed(`the ${name} hole, and any peg in it, were not there`, touches([hole]), {
        counts: (other: number) => other !== hole,
      }),
      missed(`no jump could touch the ${name} two holes`, touches([hole, neighbour])),
    ]),
  ];
}

function leavesTheBoard(asIf: string, rules: Rules): WrongRules {
  const rule = 'The twelve holes stand in a line, and no peg leaves the board.';
  return { id: 'leaves-the-board', title: 'Pegs leave the board', asIf, rule, rules };
}

/** A negative index in Python joins the ends one way only, so every choice of these jumps occurs. */
function endsJoined(): WrongRules[] {
  const round: Leap[] = [
    { from: 1, over: 0, to: LAST_HOLE },
    { from: 0, over: LAST_HOLE, to: LAST_HOLE - 1 },
    { from: LAST_HOLE - 1, over: LAST_HOLE, to: 0 },
    { from: LAST_HOLE, over: 0, to: 1 },
  ];
  const choices = round.reduce<Leap[][]>(
    (sets, leap) => sets.flatMap((set) => [[...set, leap], set]),
    [[]],
  );
  return choices.slice(0, -1).map((extra) => {
    const ways = extra.map(({ from, to }) => `from hole ${from + 1} into ${to + 1}`);
    const asIf =
      extra.length === round.length
        ? 'the two ends of the board were joined in a ring'
        : `the ends of the board were joined, so that a peg could jump ${listed(ways, 'or')}`;
    return leavesTheBoard(asIf, { leaps: [...TRUE_LEAPS, ...extra] });
  });
}

function holesBeyond(): WrongRules[] {
  const sides = [
    { name: 'the left end', left: 1, right: 0 },
    { name: 'the right end', left: 0, right: 1 },
    { name: 'both ends', left: 1, right: 1 },
  ];
  return sides.flatMap(({ name, left, right }) => {
    const off = `a peg could jump off ${name} of the board and no longer count`;
    return [
      leavesTheBoard(off, { leaps: leapsWithin(-left, LAST_HOLE + right), fallsOff: true }),
      ...[1, 2, MAX_BEYOND].flatMap((depth) => {
        const all = leapsWithin(-left * depth, LAST_HOLE + right * depth);
        return [all, all.filter(({ from }) => isOnBoard(from))].flatMap((leaps) => [
          // Only the full board shows this, and it cannot show which end.
          leavesTheBoard('there were an empty hole beyond an end of the board', { leaps }),
          leavesTheBoard(off, { leaps, counts: isOnBoard }),
        ]);
      }),
    ];
  });
}

/** A row of holes before each jump, and after the last. */
export interface JumpsFigure {
  readonly rows: readonly JumpsRow[];
  /** How many of the holes at the left and right ends are not part of the board. */
  readonly beyond: readonly [left: number, right: number];
  /** Which pegs are numbered, where the two sides count different things. */
  readonly counts?: 'removed' | 'left';
}

export interface JumpsRow {
  /** By hole, whether it has a peg. */
  readonly pegs: readonly boolean[];
  /** Holes count from 0. */
  readonly jump?: {
    readonly from: number;
    readonly over?: number;
    readonly to: number;
    readonly isMarked: boolean;
  };
}
