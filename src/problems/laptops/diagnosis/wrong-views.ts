// How wrong programs see a case. Of the forms of one mistake, the plainest is first.
import { counted } from '../../../base/text/words';
import type { Belief } from '../../common/judging/misreading';
import { chainsFrom, type Counted, leftOf, type Link, type View } from './wiring';

export interface WrongView extends Belief {
  readonly see?: (view: View) => View;
  readonly counts?: Counted;
  /** What is amiss with a laptop's true chain, in a program's eyes. */
  readonly objection?: (chain: readonly Link[], seen: View) => string | undefined;
}

const ONE_WAY = 'The adaptor "A B" turns a plug of type A into one of type B, and not B into A.';
const CHAINS = 'A laptop may use any number of adaptors, one after another.';
const ANSWER = 'The answer is the number of laptops left without power.';

export const REVERSED: WrongView = {
  id: 'adaptors-reversed',
  title: 'Adaptors go backwards',
  asIf: 'adaptors worked backwards, turning the second type into the first',
  rule: ONE_WAY,
  see: (view) => ({ ...view, links: view.links.map(backwards) }),
  objection: unusedAdaptor,
};

export const OUTLETS_SHARED: WrongView = {
  id: 'outlets-shared',
  title: 'Outlets are shared',
  asIf: 'one outlet could power any number of laptops',
  rule: 'An outlet powers one laptop.',
  // Each laptop gets its own copy of the nearest outlet that it fits.
  see(view) {
    const copies = view.plugs.flatMap(
      (plug) =>
        [...chainsFrom(plug, view).keys()].find((type) => view.outlets.includes(type)) ?? [],
    );
    return { ...view, outlets: [...view.outlets, ...leftOf(copies, view.outlets)] };
  },
};

/** In the order in which two of them apply to one case. */
export function wrongViews(): WrongView[] {
  return [
    ...oneAdaptorPerType(),
    ...directions(),
    ...shortChains(),
    ...limitedSupply(),
    ...duplicatesMerged(),
    OUTLETS_SHARED,
    ...wrongCounts(),
  ];
}

function backwards({ from, to, adaptors }: Link): Link {
  return {
    from: to,
    to: from,
    adaptors: adaptors.map((adaptor) => ({ ...adaptor, isBackwards: true })),
  };
}

function directions(): WrongView[] {
  return [
    REVERSED,
    {
      id: 'adaptors-two-way',
      title: 'Adaptors go both ways',
      asIf: 'adaptors worked in both directions',
      rule: ONE_WAY,
      see: (view) => ({ ...view, links: [...view.links, ...view.links.map(backwards)] }),
    },
  ];
}

function shortChains(): WrongView[] {
  const upTo = (longestChain: number, id: string, title: string, asIf: string): WrongView => ({
    id,
    title,
    asIf,
    rule: CHAINS,
    see: (view) => ({ ...view, longestChain }),
    objection: ({ length }) =>
      length > longestChain ? `needs ${counted(length, 'adaptor')}` : undefined,
  });
  return [
    upTo(1, 'adaptors-unchained', 'Adaptors never chain', 'a laptop could use only one adaptor'),
    upTo(0, 'adaptors-ignored', 'Adaptors are never used', 'there were no adaptors at all'),
    ...[2, 3].map((most) =>
      upTo(
        most,
        'chains-cut-short',
        'Chains are cut short',
        `a laptop could use at most ${most} adaptors`,
      ),
    ),
  ];
}

function limitedSupply(): WrongView[] {
  const limited = (
    asIf: string,
    linksOf: (view: View) => readonly Link[],
    supply = 1,
  ): WrongView => ({
    id: 'adaptors-limited',
    title: 'Adaptors run out',
    asIf,
    rule: 'There is an unlimited supply of each type of adaptor.',
    see: (view) => ({ ...view, links: linksOf(view), supply }),
    objection: (chain) => (chain.length > 0 ? 'needs another of the same adaptor' : undefined),
  });
  const distinct = ({ links }: View): Link[] =>
    firstOfEach(links, ({ from, to }) => `${from} ${to}`);
  const closure = (view: View): Link[] =>
    [...new Set(view.links.map(({ from }) => from))].flatMap((from) =>
      [...chainsFrom(from, view)]
        .slice(1)
        .map(([to, chain]) => ({ from, to, adaptors: chain.flatMap((link) => link.adaptors) })),
    );
  return [
    limited('there were only one adaptor of each type', distinct),
    limited('each adaptor line were a single adaptor, used up by one laptop', ({ links }) => links),
    limited('only one laptop could turn any one type into another', closure),
  ];
}

function oneAdaptorPerType(): WrongView[] {
  return (['from', 'to'] as const).flatMap((end) =>
    (['first', 'last'] as const).map((which) => ({
      id: 'one-adaptor-per-type',
      title: 'One adaptor for each type',
      asIf: `only the ${which} adaptor ${end} each type existed`,
      rule: `Any number of adaptors may lead ${end} one type, and all of them can be used.`,
      see(view) {
        const links = which === 'first' ? view.links : view.links.toReversed();
        return { ...view, links: firstOfEach(links, (link) => link[end]) };
      },
      objection: unusedAdaptor,
    })),
  );
}

function duplicatesMerged(): WrongView[] {
  const merged = (what: string, see: (view: View) => View, rest = {}): WrongView => ({
    id: 'duplicates-merged',
    title: 'Repeated types are merged',
    asIf: what,
    rule: 'Each line is an outlet or a laptop of its own, even where its type is repeated.',
    see,
    ...rest,
  });
  const outlets = (view: View): View => ({ ...view, outlets: [...new Set(view.outlets)] });
  const plugs = (view: View): View => ({ ...view, plugs: [...new Set(view.plugs)] });
  const both = (view: View): View => plugs(outlets(view));
  const forgotten = { counts: 'unpowered and seen' } as const;
  return [
    merged('all the outlets of one type were a single outlet', outlets),
    merged('only one of the laptops of each type could have power', plugs),
    merged('all the laptops of one type were a single laptop', plugs, forgotten),
    merged('each type had only one outlet, and only one laptop that could have power', both),
    merged(
      'the outlets of one type were a single outlet, and its laptops a single laptop',
      both,
      forgotten,
    ),
  ];
}

function wrongCounts(): WrongView[] {
  return [
    {
      id: 'counts-the-opposite',
      title: 'Counts the opposite',
      asIf: 'the task asked how many laptops get power',
      rule: ANSWER,
      counts: 'powered',
    },
    {
      id: 'counts-outlets',
      title: 'Counts outlets',
      asIf: 'the task asked how many outlets are left vacant',
      rule: ANSWER,
      counts: 'vacant',
    },
  ];
}

function unusedAdaptor(chain: readonly Link[], { links }: View): string | undefined {
  const unknown = chain.find(
    ({ from, to }) => !links.some((link) => link.from === from && link.to === to),
  );
  return unknown && `the program never tries ${unknown.from} → ${unknown.to}`;
}

function firstOfEach(links: readonly Link[], keyOf: (link: Link) => string): Link[] {
  return links.filter(
    (link, at) => links.findIndex((other) => keyOf(other) === keyOf(link)) === at,
  );
}
