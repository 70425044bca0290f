/*
 * The worst that can come of plugging laptops in one by one and never moving any: a smallest
 * maximal matching. Every size from that to the maximum is some maximal matching's too, as an
 * augmenting path leaves one maximal.
 *
 * Idea: each laptop takes a vacant outlet, or none if all that it fits are taken in the end.
 * Cost: exponential in the outlets, so only for small cases. Tested against trying every order.
 */
import { chainsFrom, type View, type Wiring } from './wiring';

/** By laptop, its outlet. */
type Choices = (number | undefined)[];

export function poorestWiring(view: View): Wiring {
  const chains = view.plugs.map((plug) => chainsFrom(plug, view));
  const fits = chains.map((reach) =>
    [...view.outlets.keys()].filter((outlet) => reach.has(view.outlets[outlet])),
  );
  const known = new Map<string, Choices | undefined>();

  /** `taken` and `owed` are sets of outlets: those in use, and those that must be by the end. */
  function poorest(laptop: number, taken: number, owed: number): Choices | undefined {
    if (laptop === fits.length) return owed === 0 ? [] : undefined;
    const key = `${laptop} ${taken} ${owed}`;
    if (known.has(key)) return known.get(key);
    const vacant = fits[laptop].filter((outlet) => !((taken >> outlet) & 1));
    let best: Choices | undefined;
    for (const outlet of [...vacant, undefined]) {
      const rest =
        outlet === undefined
          ? poorest(
              laptop + 1,
              taken,
              vacant.reduce((set, each) => set | (1 << each), owed),
            )
          : poorest(laptop + 1, taken | (1 << outlet), owed & ~(1 << outlet));
      if (rest && (!best || powered([outlet, ...rest]) < powered(best))) best = [outlet, ...rest];
    }
    known.set(key, best);
    return best;
  }

  return (poorest(0, 0, 0) ?? []).map((outlet, laptop) =>
    outlet === undefined ? undefined : chains[laptop].get(view.outlets[outlet]),
  );
}

/** How few laptops can end up with power, also where adaptors run out. */
export function fewestPowered(view: View): number {
  return view.supply === Infinity ? poorestWiring(view).filter(Boolean).length : usingUp(view);
}

/** Tries every laptop and every chain in turn, where each link serves one laptop. */
function usingUp({ plugs, outlets, links }: View): number {
  const known = new Map<string, number>();
  const has = (set: number, item: number): boolean => ((set >> item) & 1) === 1;

  /** The arguments are sets: the laptops with power, and the outlets and links in use. */
  function fewest(served: number, taken: number, used: number): number {
    const key = `${served} ${taken} ${used}`;
    let best = known.get(key);
    if (best !== undefined) return best;
    const follow = (laptop: number, types: readonly string[], spent: number): void => {
      const outlet = outlets.findIndex((type, at) => type === types[0] && !has(taken, at));
      if (outlet >= 0) {
        const count = 1 + fewest(served | (1 << laptop), taken | (1 << outlet), spent);
        best = Math.min(best ?? count, count);
      }
      for (const [at, { from, to }] of links.entries()) {
        if (from === types[0] && !has(spent, at) && !types.includes(to))
          follow(laptop, [to, ...types], spent | (1 << at));
      }
    };
    for (const [laptop, plug] of plugs.entries())
      if (!has(served, laptop)) follow(laptop, [plug], used);
    known.set(key, best ?? 0);
    return best ?? 0;
  }
  return fewest(0, 0, 0);
}

function powered(choices: Choices): number {
  return choices.filter((outlet) => outlet !== undefined).length;
}
