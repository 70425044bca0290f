import { always, type Experiment, isRight } from '../../common/judging/experiment';
import { times } from '../../common/judging/lists';
import { Random } from '../../common/judging/random';
import { counted, grouped } from '../../../base/text/words';
import type { LaptopsCase } from '../case';
import { caseOf, type Draft, draftOf } from '../judging/draft';
import { chainsFrom, trueView } from './wiring';

const SHUFFLES = 22;
const REPEATS = 3;

/** One laptop, one outlet and the chain between them, which is found in only some orders of its lines. */
export const findChainOrder: Experiment<LaptopsCase> = async (lab, { found, answer }) => {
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
  const replies = await lab.ask(distinct.map((order) => caseOf({ ...given, adaptors: order })));
  const right = replies.filter((reply) => reply.answer === 0);
  const isSteady = async (): Promise<boolean> =>
    isRight(await lab.run([right[0].probe])) && !isRight(await lab.run([found]));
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
