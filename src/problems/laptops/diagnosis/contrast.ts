// Two plans for one case, side by side, with a note on each laptop over which they part.
import type { Contrast, Reading } from '../../common/judging/diagnosis';
import type { WiringRow } from '../../common/judging/figure';
import { counted } from '../../../base/text/words';
import type { Draft } from '../judging/draft';
import { type Link, trueView, type View, type Wiring, wiringOf } from './wiring';

export interface Believed {
  readonly seen: View;
  readonly wiring: Wiring;
  readonly answer: number;
  /** Why a laptop's true chain was not found. */
  objection?(chain: readonly Link[], seen: View): string | undefined;
}

export function contrastOf(given: Draft, { seen, wiring, answer, objection }: Believed): Contrast {
  const truth = trueView(given);
  const right = wiringOf(truth);
  // A program may see only the first laptop of each type.
  const isMerged = seen.plugs.length < given.plugs.length;
  const isUnseen = (laptop: number): boolean =>
    isMerged && given.plugs.indexOf(given.plugs[laptop]) < laptop;
  const believed = given.plugs.map((plug, laptop) =>
    isUnseen(laptop) ? undefined : wiring[isMerged ? seen.plugs.indexOf(plug) : laptop],
  );

  const believedRows = given.plugs.map((plug, laptop) => {
    const row = rowOf(plug, believed[laptop]);
    if (isUnseen(laptop)) return { ...row, note: `merged with the first ${plug}` };
    if (row.adaptors.some(({ isBackwards }) => isBackwards))
      return { ...row, note: 'used backwards' };
    return !believed[laptop] && right[laptop] ? { ...row, note: 'left out' } : row;
  });
  const trueRows = given.plugs.map((plug, laptop) => {
    const [row, chain] = [rowOf(plug, right[laptop]), right[laptop]];
    if (!chain) return believed[laptop] ? { ...row, note: 'no way to a vacant outlet' } : row;
    return believed[laptop] ? row : { ...row, note: objection?.(chain, seen) ?? 'has power too' };
  });

  const unpowered = right.filter((chain) => !chain).length;
  const believedUnpowered = believed.filter((chain) => !chain).length;
  const printed = answer === believedUnpowered ? '' : `, but it prints ${answer}`;
  return {
    believed: readingOf(seen, believedRows, withoutPower(believedUnpowered) + printed),
    truth: readingOf(truth, trueRows, withoutPower(unpowered)),
  };
}

function rowOf(plug: string, chain: readonly Link[] | undefined): WiringRow {
  if (!chain) return { plug, adaptors: [] };
  return {
    plug,
    adaptors: chain.flatMap((link) => link.adaptors),
    outlet: chain.at(-1)?.to ?? plug,
  };
}

function readingOf({ outlets }: View, rows: readonly WiringRow[], caption: string): Reading {
  const vacant = [...outlets];
  for (const { outlet } of rows) if (outlet !== undefined) vacant.splice(vacant.indexOf(outlet), 1);
  return { caption, figure: { kind: 'wiring', rows, vacant } };
}

function withoutPower(laptops: number): string {
  return `${counted(laptops, 'laptop')} without power`;
}
