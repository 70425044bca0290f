/*
 * Peg Removal under any rules, right or wrong, by exhaustive search over boards as bits.
 * Cost: each position once for each `Game`. Tested against the solver under the true rules.
 */
import type { JumpsFigure } from '../../common/judging/figure';
import { times } from '../../common/judging/lists';
import { ASSIGNMENT_HOLES, type Board, PEG } from '../board';

export const LAST_HOLE = ASSIGNMENT_HOLES - 1;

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
export const MAX_BEYOND = 4;

export function leapsWithin(first: number, last: number): Leap[] {
  return times(last - first - 1, (at) => first + at + 1).flatMap((over) => [
    { from: over - 1, over, to: over + 1 },
    { from: over + 1, over, to: over - 1 },
  ]);
}

export function isOnBoard(hole: number): boolean {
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
          to: leap.to + left,
          isMarked: marked.includes(leap),
        },
      };
    });
    return { kind: 'jumps', rows, beyond: [Math.abs(left), right] };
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
