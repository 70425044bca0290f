// Two plans for one case, side by side, with a note on each laptop over which they part.
import { counted } from '../../../base/text/words';
import type { Contrast, Interpretation } from '../../../judge/results';
import type { Draft } from '../judging/draft';
import {
  type Counted,
  leftOf,
  type Link,
  trueView,
  type View,
  type WiredAdaptor,
  type Wiring,
  wiringOf,
} from './wiring';

const MAX_ITEMS_DRAWN = 16;

/** Each laptop with the chain that powers it, and the outlets that are left over. */
export interface WiringFigure {
  readonly rows: readonly WiringRow[];
  readonly vacant: readonly string[];
  /** Outlets that the program takes for repeats of another. */
  readonly unseen?: readonly string[];
  /** Present where the two sides count different things. */
  readonly counts?: Counted;
}

export interface WiringRow {
  readonly plug: string;
  readonly adaptors: readonly WiredAdaptor[];
  /** An adaptor that would lead to an outlet, if it went the other way. */
  readonly misfit?: WiredAdaptor;
  /** Absent for a laptop without power. */
  readonly outlet?: string;
  /** The program takes it for a repeat of another. */
  readonly isUnseen?: boolean;
  /** What sets this row apart, in a few words. A row with a note is marked. */
  readonly note?: string;
}

interface Believed {
  readonly seen: View;
  readonly wiring: Wiring;
  readonly answer: number;
  readonly counts?: Counted;
  /** Why a laptop's true chain was not found. */
  objection?(chain: readonly Link[], seen: View): string | undefined;
}

export function contrastOf(given: Draft, belief: Believed): Contrast {
  const { seen, wiring, answer, objection, counts = 'unpowered' } = belief;
  const truth = trueView(given);
  const right = wiringOf(truth);
  // A program may see only the first laptop of each type.
  const isMerged = seen.plugs.length < given.plugs.length;
  const believedRows = given.plugs.map((plug, laptop): WiringRow => {
    if (isMerged && given.plugs.indexOf(plug) < laptop)
      return {
        plug,
        adaptors: [],
        isUnseen: true,
        note: `merged with the first laptop ${plug}`,
      };
    const chain = wiring[laptop];
    if (chain && !right[laptop] && leftOf(seen.outlets, given.outlets).length > 0)
      return { ...rowOf(plug, chain), note: 'shares an outlet that is already taken' };
    return believedRowOf(
      plug,
      wiring[isMerged ? seen.plugs.indexOf(plug) : laptop],
      right[laptop],
      seen,
    );
  });
  const trueRows = believedRows.map((believed, laptop): WiringRow => {
    const chain = right[laptop];
    const row = rowOf(believed.plug, chain);
    if (Boolean(chain) === (believed.outlet !== undefined)) return row;
    if (chain) return { ...row, note: objection?.(chain, seen) ?? 'has power too' };
    const misfit = believed.adaptors.find(({ isBackwards }) => isBackwards);
    if (!misfit) return { ...row, note: 'no way to a vacant outlet' };
    const { from, to } = misfit;
    return {
      ...row,
      misfit,
      note: `the adaptor "${from} ${to}" takes a plug ${from}, and not a plug ${to}`,
    };
  });

  const countsOther = counts === 'powered' || counts === 'vacant';
  const unseen = leftOf(given.outlets, seen.outlets);
  return {
    believed: {
      caption: captionOf(answer, counts),
      figure: { ...figureOf(seen, believedRows), unseen, counts: countsOther ? counts : undefined },
    },
    truth: {
      caption: captionOf(right.filter((chain) => !chain).length),
      figure: { ...figureOf(truth, trueRows), counts: countsOther ? 'unpowered' : undefined },
    },
  };
}

export function bestWiringOf(given: Draft): Interpretation | undefined {
  const { plugs, outlets, adaptors } = given;
  if ([plugs, outlets, adaptors].some(({ length }) => length > MAX_ITEMS_DRAWN)) return undefined;
  const truth = trueView(given);
  const wiring = wiringOf(truth);
  const rows = plugs.map((plug, laptop) => rowOf(plug, wiring[laptop]));
  return {
    caption: captionOf(wiring.filter((chain) => !chain).length),
    figure: figureOf(truth, rows),
  };
}

function believedRowOf(
  plug: string,
  chain: Wiring[number],
  right: Wiring[number],
  seen: View,
): WiringRow {
  const row = rowOf(plug, chain);
  const backwards = row.adaptors.find(({ isBackwards }) => isBackwards);
  if (backwards) {
    const { from, to } = backwards;
    const how = leads(seen, from, to) ? `both ways: as ${from} → ${to}, and` : 'backwards,';
    return { ...row, note: `it uses the adaptor "${from} ${to}" ${how} as ${to} → ${from}` };
  }
  if (chain || !right) return row;
  const { from, to } =
    right.find(
      (link) => !leads(seen, link.from, link.to) && leads(seen, link.to, link.from, true),
    ) ?? {};
  if (from === undefined || to === undefined) return { ...row, note: 'left out' };
  return {
    ...row,
    misfit: { from: to, to: from, isBackwards: true },
    note: `it reads the adaptor "${from} ${to}" backwards, as ${to} → ${from}, which plug ${from} does not fit`,
  };
}

function leads({ links }: View, from: string, to: string, isBackwards = false): boolean {
  return links.some(
    (link) =>
      link.from === from && link.to === to && link.adaptors.at(0)?.isBackwards === isBackwards,
  );
}

function rowOf(plug: string, chain: Wiring[number]): WiringRow {
  if (!chain) return { plug, adaptors: [] };
  return {
    plug,
    adaptors: chain.flatMap((link) => link.adaptors),
    outlet: chain.at(-1)?.to ?? plug,
  };
}

function figureOf({ outlets }: View, rows: readonly WiringRow[]): WiringFigure {
  return {
    rows,
    vacant: leftOf(
      outlets,
      rows.flatMap(({ outlet }) => outlet ?? []),
    ),
  };
}

function captionOf(answer: number, counts: Counted = 'unpowered'): string {
  const what =
    counts === 'vacant'
      ? `${counted(answer, 'outlet')} left vacant`
      : `${counted(answer, 'laptop')} ${counts === 'powered' ? 'with' : 'without'} power`;
  return `Answer: ${what}`;
}
