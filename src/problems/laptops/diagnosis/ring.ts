import type { Snare } from '../../common/judging/experiment';
import type { LaptopsCase } from '../case';
import { caseOf, draftOf } from '../judging/draft';
import { PLAIN_NAMES, probeCases } from './probes';
import { chainsFrom, trueView } from './wiring';

const CONTROLS = 100;

/** A search that does not note where it has been goes round a ring of adaptors for ever. */
export function ringSnare(found: LaptopsCase): Snare<LaptopsCase> | undefined {
  const ring = ringIn(found);
  const exit = PLAIN_NAMES.find((name) => !found.names.includes(name));
  if (!ring || exit === undefined) return undefined;
  const given = draftOf(found);
  const opened = caseOf({
    ...given,
    adaptors: given.adaptors.map(([from, to]) => [
      from,
      from === ring[0] && to === ring[1] ? exit : to,
    ]),
  });
  const others = probeCases().filter((probe) => !ringIn(probe));
  return {
    where: `adaptors lead round in a ring, here ${ring.join(' → ')}`,
    controls: [opened, ...others.slice(0, CONTROLS)],
    rule: 'Adaptors may lead back to a type that a chain has already passed.',
  };
}

/** The types along it, with the first again at the end. */
function ringIn(found: LaptopsCase): string[] | undefined {
  const view = trueView(draftOf(found));
  for (const { from, to } of view.links) {
    const back = chainsFrom(to, view).get(from);
    if (back) return [from, to, ...back.map((link) => link.to)];
  }
  return undefined;
}
