import { grouped } from '../../../base/text/words';
import type { Experiment, Reply } from '../../../judge/problem';
import type { Contrast } from '../../../judge/results';
import {
  agreementOn,
  allProbes,
  bothOf,
  diagnosisOf,
  MIN_TELLING,
  type Misreading,
  soleFit,
} from '../../common/judging/misreading';
import type { LaptopsCase } from '../case';
import { draftOf } from '../judging/draft';
import { fewestUnpowered } from '../solve';
import { fewestPowered } from './greedy';
import { probeCases, withAdaptorsReversed } from './probes';
import { contrastOf } from './contrast';
import { poweredIn, trueView, type View, wiringOf } from './wiring';
import { OUTLETS_SHARED, REVERSED, type WrongView, wrongViews } from './wrong-views';

type LaptopsMisreading = WrongView & Misreading<LaptopsCase>;

/** Each of two mistakes at once must show on so many probes. */
const MIN_TELLING_APART = 4;
/** With more adaptors than this, there are too many ways to use them up. */
const MAX_SCARCE = 8;

/** One misreading, or else two at once, that gives every answer. */
export const findMisreading: Experiment<LaptopsCase> = async (
  prober,
  { failing: found, answer },
) => {
  if (answer === undefined) return undefined;
  const singles = misreadings();
  let probes = probeCases();
  let replies = await prober.ask(probes);
  if (countWrong(replies, fewestUnpowered) < MIN_TELLING) return undefined;
  const fitAmong = (candidates: LaptopsMisreading[]): LaptopsMisreading | undefined =>
    soleFit(candidates, [{ probe: found, answer }, ...replies]);

  let fit = fitAmong(singles);
  if (!fit) {
    // To a program that reverses adaptors, few probes have a chain on which a second mistake shows.
    if (countWrong(replies, solving(REVERSED).answer) < countWrong(replies, fewestUnpowered)) {
      probes = [...probes, ...probes.map(withAdaptorsReversed)];
      replies = await prober.ask(probes);
    }
    const isNoSingle = singles.every(
      (single) => countWrong(replies, single.answer) >= MIN_TELLING_APART,
    );
    fit = isNoSingle ? fitAmong(pairsOf(singles)) : undefined;
  }
  if (!fit) return undefined;
  const telling = countWrong(replies, fewestUnpowered);
  const evidence = agreementOn({ asked: probes.length, answered: replies.length, telling });
  return diagnosisOf(fit, evidence, contrastUnder(fit, found));
};

/** A misreading in a program that never reroutes shows only where the order of plugging is moot. */
export const findGreedyMisreading: Experiment<LaptopsCase> = async (
  prober,
  { failing: found, answer },
) => {
  if (answer === undefined) return undefined;
  const probes = probeCases();
  const replies = await prober.ask(probes);
  const poorest = (wrong: WrongView, probe: LaptopsCase): number =>
    printedBy(wrong, probe, fewestPowered);

  const fits = misreadings().filter(
    (wrong) =>
      wrong.id !== OUTLETS_SHARED.id &&
      (seenBy(wrong, found).supply === Infinity || found.adaptors.length / 2 <= MAX_SCARCE) &&
      [{ probe: found, answer }, ...replies].every((reply) => {
        const best = wrong.answer(reply.probe);
        return (
          reply.answer === best ||
          (reply.answer - best) * (reply.answer - poorest(wrong, reply.probe)) <= 0
        );
      }),
  );
  if (fits.length !== 1) return undefined;
  const [fit] = fits;
  const forced = replies.filter(({ probe }) => poorest(fit, probe) === fit.answer(probe));
  const telling = countWrong(forced, fewestUnpowered);
  if (telling < MIN_TELLING) return undefined;
  const evidence =
    `On ${allProbes({ asked: probes.length, answered: replies.length })} its answer is one that ` +
    `this reading gives if the laptops are plugged in one by one. On ${grouped(forced.length)} of ` +
    `them the order cannot matter, and on ${grouped(telling)} of those it is wrong.`;
  const explainsIt = fit.answer(found) === answer;
  return diagnosisOf(fit, evidence, explainsIt ? contrastUnder(fit, found) : undefined);
};

let singleMisreadings: LaptopsMisreading[] | undefined;

export function misreadings(): LaptopsMisreading[] {
  return (singleMisreadings ??= wrongViews().map(solving));
}

function pairsOf(singles: readonly WrongView[]): LaptopsMisreading[] {
  return singles.flatMap((first, at) =>
    singles
      .slice(at + 1)
      .filter((second) => second.id !== first.id && !(first.counts && second.counts))
      .map((second) =>
        solving({
          ...bothOf(first, second),
          see: (view) => [first, second].reduce((seen, { see }) => see?.(seen) ?? seen, view),
          counts: first.counts ?? second.counts,
        }),
      ),
  );
}

/** Its answers are remembered, as every wrong program in a class is asked the same probes. */
function solving(wrong: WrongView): LaptopsMisreading {
  const answers = new WeakMap<LaptopsCase, number>();
  const answer = (found: LaptopsCase): number => {
    const printed = answers.get(found) ?? printedBy(wrong, found, poweredIn);
    answers.set(found, printed);
    return printed;
  };
  return { ...wrong, answer };
}

function seenBy({ see }: WrongView, found: LaptopsCase): View {
  const view = trueView(draftOf(found));
  return see?.(view) ?? view;
}

function printedBy(wrong: WrongView, found: LaptopsCase, power: (seen: View) => number): number {
  const seen = seenBy(wrong, found);
  const powered = power(seen);
  return {
    unpowered: found.plugs.length - powered,
    'unpowered and seen': seen.plugs.length - powered,
    powered,
    vacant: found.outlets.length - powered,
  }[wrong.counts ?? 'unpowered'];
}

function contrastUnder(wrong: LaptopsMisreading, found: LaptopsCase): Contrast {
  const seen = seenBy(wrong, found);
  const { objection, counts } = wrong;
  return contrastOf(draftOf(found), {
    seen,
    wiring: wiringOf(seen),
    answer: wrong.answer(found),
    objection,
    counts,
  });
}

function countWrong(
  replies: readonly Reply<LaptopsCase>[],
  right: (found: LaptopsCase) => number,
): number {
  return replies.filter(({ probe, answer }) => answer !== right(probe)).length;
}
