import type { Experiment, Reply } from '../../common/judging/experiment';
import { times } from '../../common/judging/lists';
import { allProbes, diagnosisOf } from '../../common/judging/misreading';
import { Random } from '../../common/judging/random';
import { grouped } from '../../../base/text/words';
import type { LaptopsCase } from '../case';
import { fewestUnpowered } from '../solve';
import { scarcities } from '../judging/contests';
import { caseOf, draftOf, shuffledDraft } from '../judging/draft';
import { contrastOf } from './contrast';
import { poorestWiring } from './greedy';
import { plainlyNamed, probeCases } from './probes';
import { trueView } from './wiring';

const MIN_WRONG = 4;
const MIN_FORCED = 50;
const SHUFFLES = 50;

const RULE =
  'The answer is the fewest laptops without power over all plans, so a laptop may have to give ' +
  'up an outlet that another needs.';

/** Every answer must be one that plugging in one by one can give, in some order. */
export const findNoRerouting: Experiment<LaptopsCase> = async (lab, { found, answer }) => {
  if (answer === undefined || !isGreedy({ probe: found, answer })) return undefined;
  // A clever order of plugging in is seldom wrong, but it is on this case and on those made for it.
  const random = new Random(1);
  const given = draftOf(found);
  const sly = [
    ...times(SHUFFLES, () => shuffledDraft(random, given)),
    ...scarcities(random, SHUFFLES),
  ];
  const probes = [...probeCases(), ...sly.map((draft) => caseOf(plainlyNamed(random, draft)))];
  const replies = await lab.ask(probes);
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
