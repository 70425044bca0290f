/** The game: plug in as many laptops as can be, then mark the types that prove it. */
import { counted, listed } from '../../../base/text/words';
import type { Assessment } from '../../../viewer/game/game';
import { type Connection, type LaptopsCase, latestOf } from '../case';
import { exitFrom, groupOf, shortageOf } from '../shortage';
import type { LaptopsData, LaptopsOutlook } from '../trace';
import { augmentationSentence, laptopName } from './words';

export interface Position {
  readonly connections: readonly Connection[];
  readonly marked: readonly number[];
}

export type Move =
  | { readonly kind: 'plug'; readonly changes: readonly Connection[] }
  | { readonly kind: 'unplug'; readonly laptop: number }
  | { readonly kind: 'mark' | 'unmark'; readonly types: readonly number[] };

export function after({ connections, marked }: Position, move: Move): Position {
  switch (move.kind) {
    case 'plug':
      return { marked, connections: latestOf([...connections, ...move.changes]) };
    case 'unplug':
      return {
        marked: [],
        connections: connections.filter(({ laptop }) => laptop !== move.laptop),
      };
    case 'mark':
      return { connections, marked: [...new Set([...marked, ...move.types])] };
    case 'unmark':
      return { connections, marked: without(marked, move.types) };
  }
}

export function nameOf(laptopsCase: LaptopsCase, move: Move): string {
  if (move.kind === 'plug') return augmentationSentence(laptopsCase, move);
  if (move.kind === 'unplug') return `unplug ${laptopName(laptopsCase, move.laptop)}`;
  return `${move.kind} ${listed(
    move.types.map((type) => laptopsCase.names[type]),
    'and',
  )}`;
}

export function assessPlugging(answer: number, { best, path }: LaptopsOutlook): Assessment<Move> {
  const goal = `The best result, ${answer === 0 ? 'power for all' : `${answer} without power`},`;
  return {
    verdict:
      best === answer
        ? `${goal} is still within reach.`
        : `${goal} is out of reach unless you unplug: from here it is ${best} at best.`,
    isOnCourse: best === answer,
    next: { kind: 'plug', changes: path },
  };
}

/** Any marked set is taken that no adaptor leaves and that is short by the answer. */
export function assessProof(
  { laptopsCase, answer, bottleneck, groups }: LaptopsData['overview'],
  marked: readonly number[],
): Assessment<Move> {
  if (answer === 0)
    return {
      verdict: 'Every laptop has power. Nothing does better!',
      isOnCourse: true,
      next: undefined,
    };
  const group = groupOf(laptopsCase, marked);
  const exit = exitFrom(laptopsCase, marked)?.map((type) => laptopsCase.names[type]);
  const holds = `The marked types have ${counted(group.laptops.length, 'laptop')} and ${counted(group.outlets.length, 'outlet')}`;
  if (!exit && shortageOf(group) === answer) {
    const verdict = `Proved! ${holds}, and no adaptor leads out of them, so ${answer} must go without.`;
    return { verdict, isOnCourse: true, next: undefined };
  }

  let verdict = `${holds}, which ${shortageOf(group) > 0 ? `explains only ${shortageOf(group)} of the ${answer}` : 'is no shortage'}.`;
  if (exit) verdict = `${holds}, but the adaptor ${exit[0]} → ${exit[1]} leads out of them.`;
  if (marked.length === 0) {
    verdict = `${answer} without power is the best. Now prove it: mark types that no adaptor leads out of, with ${counted(answer, 'more laptop')} than outlets.`;
  }
  const missing = groups
    .map(({ types }) => without(types, marked))
    .find(({ length }) => length > 0);
  const next: Move = missing
    ? { kind: 'mark', types: missing }
    : { kind: 'unmark', types: without(marked, bottleneck) };
  return { verdict, isOnCourse: true, next };
}

function without(types: readonly number[], unwanted: readonly number[]): number[] {
  const dropped = new Set(unwanted);
  return types.filter((type) => !dropped.has(type));
}
