// The rules that wrong programs play by. Of those that give the same answers, the plainest is first.
import { type Belief, bothOf } from '../../common/judging/misreading';
import { listed } from '../../../base/text/words';
import {
  isAmong,
  isOnBoard,
  LAST_HOLE,
  type Leap,
  leapsWithin,
  MAX_BEYOND,
  type Rules,
  TRUE_LEAPS,
} from './game';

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
