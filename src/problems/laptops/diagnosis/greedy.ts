import { times } from '../../../base/lists';
import { Random } from '../../../base/random';
import { grouped } from '../../../base/text/words';
import type { Experiment, Reply } from '../../../judge/problem';
import { allProbes, diagnosisOf } from '../../common/judging/misreading';
import type { LaptopsCase } from '../case';
import { caseOf, draftOf, shuffledDraft } from '../judging/draft';
import { scarcities } from '../judging/small-cases';
import { fewestUnpowered } from '../solve';
import { contrastOf } from './contrast';
import { plainlyNamed, probeCases } from './probes';
import { chainsFrom, trueView, type View, type Wiring } from './wiring';

/*
 * The worst that can come of plugging laptops in one by one and never moving any: a smallest
 * maximal matching. Every size from that to the maximum is some maximal matching's too, as an
 * augmenting path leaves one maximal.
 *
 * Idea: each laptop takes a vacant outlet, or none if all that it fits are taken in the end.
 * Cost: exponential in the outlets, so only for small cases. Tested against trying every order.
 */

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

const MIN_WRONG = 4;
const MIN_FORCED = 50;
const SHUFFLES = 50;

const RULE =
  'The answer is the fewest laptops without power over all plans, so a laptop may have to give ' +
  'up an outlet that another needs.';

/** Every answer must be one that plugging in one by one can give, in some order. */
export const findNoRerouting: Experiment<LaptopsCase> = async (
  prober,
  { failing: found, answer },
) => {
  if (answer === undefined || !isGreedy({ probe: found, answer })) return undefined;
  // A clever order of plugging in is seldom wrong, but it is on this case and on those made for it.
  const random = new Random(1);
  const given = draftOf(found);
  const sly = [
    ...times(SHUFFLES, () => shuffledDraft(random, given)),
    ...scarcities(random, SHUFFLES),
  ];
  const probes = [...probeCases(), ...sly.map((draft) => caseOf(plainlyNamed(random, draft)))];
  const replies = await prober.ask(probes);
  if (!replies.every(isGreedy)) return undefined;

  const wrong = replies.filter((reply) => reply.answer !== fewestUnpowered(reply.probe));
  const forced = replies.filter(({ probe }) => mostUnpowered(probe) === fewestUnpowered(probe));
  // A program that errs only where a type has several laptops does reroute, by the wrong amount.
  const plain = wrong.filter(({ probe: { plugs } }) => new Set(plugs).size === plugs.length);
  if (plain.length < MIN_WRONG || forced.length < MIN_FORCED) return undefined;

  // If two laptops never trip it up, it may choose cleverly, or may move one laptop but no more.
  const how = wrong.some(({ probe }) => probe.plugs.length === 2)
    ? 'never moved'
    : 'did not always move';
  const belief = {
    id: 'no-rerouting',
    title: 'Laptops never make room',
    asIf: `a laptop, once plugged in, ${how} to make room for another`,
    rule: RULE,
  };
  const evidence =
    `On ${allProbes({ asked: probes.length, answered: replies.length })} its answer is one that ` +
    `plugging in the laptops one by one can give. It is right on the ${grouped(forced.length)} ` +
    `where that cannot go wrong, and too high on ${grouped(wrong.length)} where the choice of outlet matters.`;
  const seen = trueView(given);
  const objection = (): string => 'has power once another makes room';
  const contrast = contrastOf(given, { seen, wiring: poorestWiring(seen), answer, objection });
  return diagnosisOf(belief, evidence, answer === mostUnpowered(found) ? contrast : undefined);
};

function mostUnpowered(found: LaptopsCase): number {
  return poorestWiring(trueView(draftOf(found))).filter((chain) => !chain).length;
}

function isGreedy({ probe, answer }: Reply<LaptopsCase>): boolean {
  const fewest = fewestUnpowered(probe);
  return answer === fewest || (answer > fewest && answer <= mostUnpowered(probe));
}
