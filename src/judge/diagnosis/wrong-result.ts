import type { Observation } from '../../problems/common/judging/black-box';
import type { Diagnosis } from '../../problems/common/judging/diagnosis';
import type { Reply } from '../../problems/common/judging/experiment';
import type { Judging } from '../../problems/common/judging/judging';
import { finish } from '../../base/work';
import { caughtIn, endlessRecursion, findSnare } from './endless';
import { type Investigation, PATIENCE } from './investigation';
import { findChangingAnswer, findKeptState } from './kept-state';
import { findCaseLimit, findSizeLimit } from './size-limit';

const SMALL_PROBES_TRIED = 2;

/** For a program that ended, with a wrong answer or a crash. */
export async function explainWrongResult<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
): Promise<void> {
  const { lab, diagnosing } = investigation;
  await investigation.isolate();
  await investigation.probe(() => findCaseLimit(lab, diagnosing, investigation.smallest));
  if (!investigation.isSmall && investigation.smallest.cases.length === 1) {
    await investigation.stage('looking for a small failing input', PATIENCE.isolating, () =>
      adoptSmallProbe(investigation),
    );
  }

  // Nothing can be cut from an input that fails for its size, so that is ruled out first.
  const wasLarge = !investigation.isSmall;
  if (wasLarge) {
    await investigation.probe(
      async () =>
        (await findKeptState(lab, investigation.smallest, false)) ?? findLimit(investigation),
    );
  }
  if (investigation.diagnosis) return;

  const isShrunk = await investigation.stage('shrinking a failing input', PATIENCE.shrinking, () =>
    shrinkInBatches(investigation),
  );
  if (!isShrunk) await investigation.shrink();
  if (!investigation.isSmall) return;
  await investigation.probe(async () => {
    const found = (await investigation.experiment()) ?? (await findLimit(investigation));
    const { smallest } = investigation;
    if (found || smallest.cases.length > 1) return found;
    if (smallest.run.fault === 'value' && diagnosing.probes)
      return findChangingAnswer(lab, diagnosing.probes());
    if (!(await lab.recursedTooDeep(smallest))) return undefined;
    return caughtIn(await findSnare(lab, smallest.cases), endlessRecursion(smallest));
  });
}

async function adoptSmallProbe<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
): Promise<void> {
  const { lab, diagnosing, smallest } = investigation;
  if (smallest.run.verdict !== 'wrong answer') return;
  const replies = await lab.ask(diagnosing.probes?.() ?? []);
  const wrong = replies.filter((reply) => isWrong(lab.judging, reply));
  for (const { probe } of wrong.slice(0, SMALL_PROBES_TRIED))
    if (await investigation.adopt([probe])) return;
}

/** Where an answer is a number, one run can try every simpler case. Says whether that was enough. */
async function shrinkInBatches<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
): Promise<boolean> {
  const { lab, diagnosing, smallest, isSmall } = investigation;
  const { cases, run } = smallest;
  if (!diagnosing.probes || !isSmall || cases.length > 1 || run.fault !== 'value') return false;
  let [found] = cases;
  for (;;) {
    const simpler = [...lab.judging.simpler(found)];
    const replies = await lab.ask(simpler);
    if (replies.length < simpler.length) return false;
    const wrong = replies.find((reply) => isWrong(lab.judging, reply));
    // It may have been wrong only because of the cases before it.
    if (!wrong) return found === cases[0] || investigation.adopt([found]);
    found = wrong.probe;
  }
}

function isWrong<Case>({ problem }: Judging<Case>, { probe, answer }: Reply<Case>): boolean {
  return answer !== finish(problem.solve(probe).answer());
}

async function findLimit<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
): Promise<Diagnosis | undefined> {
  const { lab, diagnosing, smallest, isSmall } = investigation;
  if (smallest.cases.length > 1) return undefined;
  const boundary = await findSizeLimit(lab, diagnosing, smallest);
  if (!isSmall && boundary?.trial.run.verdict === smallest.run.verdict)
    investigation.smallest = boundary.trial;
  return boundary?.diagnosis;
}
