import { times } from '../../../base/lists';
import { Random } from '../../../base/random';
import { counted, grouped, listed } from '../../../base/text/words';
import {
  always,
  type Experiment,
  type Hypotheses,
  type LoopTrigger,
  type Reply,
} from '../../../judge/problem';
import { isRight } from '../../../judge/results';
import { MIN_TELLING } from '../../common/judging/misreading';
import { type LaptopsCase, LONGEST_NAME, SECTIONS } from '../case';
import { caseOf, draft, type Draft, draftOf } from '../judging/draft';
import { fewestUnpowered } from '../solve';
import { SIZE_FAMILIES, TIME_FAMILIES } from './families';
import { findNoRerouting } from './greedy';
import { findGreedyMisreading, findMisreading } from './misreadings';
import { findNameCollision } from './names';
import { PLAIN_NAMES, probeCases } from './probes';
import { chainsFrom, trueView } from './wiring';

const MAX_SMALL_ITEMS = 10;
const MAX_SMALL_ADAPTORS = 30;

const LISTS = SECTIONS.map(({ noun, most }) => counted(most, noun));

const CONTROLS = 100;

/** A search that does not note where it has been goes round a ring of adaptors for ever. */
function ringTrigger(found: LaptopsCase): LoopTrigger<LaptopsCase> | undefined {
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
    where:
      ring[0] === ring[1]
        ? `an adaptor turns a type into itself, here ${ring.join(' → ')}`
        : `adaptors lead round in a ring, here ${ring.join(' → ')}`,
    name: ring[0] === ring[1] ? 'that adaptor' : 'the ring',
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

const SHUFFLES = 22;
const REPEATS = 3;

/** One laptop, one outlet and the chain between them, which is found in only some orders of its lines. */
const findChainOrder: Experiment<LaptopsCase> = async (prober, { failing: found, answer }) => {
  const given = draftOf(found);
  const { plugs, outlets, adaptors } = given;
  const chain = chainsFrom(plugs[0], trueView(given)).get(outlets[0]) ?? [];
  const isBareChain =
    plugs.length === 1 && outlets.length === 1 && chain.length === adaptors.length;
  if (answer !== 1 || !isBareChain || chain.length < 2) return undefined;

  const random = new Random(1);
  const inOrder = chain.map(({ from, to }) => [from, to] as const);
  const orders = [
    inOrder,
    inOrder.toReversed(),
    ...times(SHUFFLES, () => random.shuffled(inOrder)),
  ];
  const distinct = [...new Map(orders.map((order) => [order.join(), order])).values()];
  const replies = await prober.ask(distinct.map((order) => caseOf({ ...given, adaptors: order })));
  const right = replies.filter((reply) => reply.answer === 0);
  const isSteady = async (): Promise<boolean> =>
    isRight(await prober.run([right[0].probe])) && !isRight(await prober.run([found]));
  if (right.length === 0 || !(await always(REPEATS, isSteady))) return undefined;

  return {
    id: 'chain-order',
    title: 'Chains depend on the order of lines',
    message: 'Your program finds a chain of adaptors only when its lines come in certain orders.',
    evidence:
      `It finds this chain of ${counted(chain.length, 'adaptor')} in ${grouped(right.length)} of ` +
      `${counted(replies.length, 'order')} tried: as ${linesOf(draftOf(right[0].probe))}, but not as ${linesOf(given)}.`,
    rule: 'Adaptors chain whatever the order of their lines.',
  };
};

function linesOf({ adaptors }: Draft): string {
  return `"${adaptors.map((adaptor) => adaptor.join(' ')).join(' / ')}"`;
}

/** A spare laptop or outlet, of a type of its own, takes the index 0. Put last, it takes another. */
const findFirstMishandled: Experiment<LaptopsCase> = async (prober, { failing, answer }) => {
  if (answer === undefined) return undefined;
  const isWrong = (reply: Reply<LaptopsCase>): boolean =>
    reply.answer !== fewestUnpowered(reply.probe);
  for (const [noun, lists] of [
    ['laptop', ['plugs']],
    ['outlet', ['outlets']],
    ['laptop and the first outlet', ['plugs', 'outlets']],
  ] as const) {
    const withSpare =
      (isFirst: boolean) =>
      (oneCase: LaptopsCase): LaptopsCase => {
        const given = draftOf(oneCase);
        const longer = lists.map((list) => [
          list,
          isFirst ? [`Spare${list}`, ...given[list]] : [...given[list], `Spare${list}`],
        ]);
        return caseOf({ ...given, ...Object.fromEntries(longer) });
      };
    if ((await prober.ask([withSpare(true)(failing)])).every(isWrong)) continue;
    const probes = [failing, ...probeCases()];
    const first = await prober.ask(probes.map(withSpare(true)));
    if (first.length < probes.length || first.some(isWrong)) continue;
    const wrong = (await prober.ask(probes.map(withSpare(false)))).filter(isWrong).length;
    if (wrong < MIN_TELLING) continue;
    return {
      id: 'index-zero',
      title: 'The first item is mishandled',
      message: `Your program mishandles the first ${noun}, as when the index 0 also stands for "none", or a loop starts at 1.`,
      evidence: `With a spare that fits nothing put first, it is right on all ${probes.length} probes. With the same spare put last, it is wrong on ${wrong} of them.`,
    };
  }
  return undefined;
};

export const laptopsHypotheses: Hypotheses<LaptopsCase> = {
  trivial: caseOf(draft('Alfa', 'Bravo', 'Bravo>Alfa')),
  isSmall: ({ outlets, plugs, adaptors, names }) =>
    Math.max(outlets.length, plugs.length) <= MAX_SMALL_ITEMS &&
    adaptors.length / 2 <= MAX_SMALL_ADAPTORS &&
    names.length <= PLAIN_NAMES.length,
  probes: probeCases,
  experiments: [
    findMisreading,
    findFirstMishandled,
    findNoRerouting,
    findNameCollision,
    findChainOrder,
    findGreedyMisreading,
  ],
  loopTriggerIn: ringTrigger,
  sizeFamilies: SIZE_FAMILIES,
  timeFamilies: TIME_FAMILIES,
  bounds: `A case may have ${listed(LISTS, 'and')}. Every name in it may be a new type, of up to ${LONGEST_NAME} characters.`,
};
