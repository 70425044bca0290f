import type { Observation } from '../../problems/common/judging/black-box';
import type { Diagnosis } from '../../problems/common/judging/diagnosis';
import { caughtIn, ENDLESS_SECONDS, endsNothing, findSnare, neverEnds } from './endless';
import { type Investigation, PATIENCE } from './investigation';
import { ranAway, TOTAL_SECONDS, type Trial, wasStopped } from './laboratory';
import { findSizeLimit } from './size-limit';
import { findSlowGrowth, slowToStart, tooSlowForEach } from './slowness';
import { Stopwatch } from './timing';

/** Fewer cases than this cannot show that it is their number that costs the time. */
const MANY_CASES = 20;
/** Unless shrinking got to its end, a longer input than this may be work for a brute force. */
const MAX_TINY_LINES = 16;
/** The wait for a tiny input must be so many times what the simplest one takes. */
const ENDLESS_FACTOR = 5;
/** One run that takes a while may be the machine's doing. */
const MIN_LABOURS = 2;

/** For a program that was stopped: is it in an endless loop, or is its method slow? */
export async function explainRunaway<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
  trivial: Trial<Case, Run>,
): Promise<void> {
  const { lab, diagnosing, original } = investigation;
  if (original.run.verdict === 'memory limit') return explainFullMemory(investigation, trivial);
  if (ranAway(trivial.run)) {
    const { verdict } = trivial.run;
    const { seconds } = lab.fullLimits;
    // Under a higher limit than it was given here, it might have ended.
    if (verdict === 'time limit' && seconds > TOTAL_SECONDS) return;
    investigation.diagnosis = endsNothing(trivial);
    // A counterexample quotes the user's own limit.
    const isAsTested = verdict !== 'time limit' || seconds === TOTAL_SECONDS;
    if (verdict === original.run.verdict && isAsTested) investigation.smallest = trivial;
    return;
  }
  if (original.run.verdict === 'time limit')
    investigation.diagnosis = slowToStart(trivial, lab.fullLimits.seconds);
  if (investigation.diagnosis) return;

  const stopwatch = new Stopwatch(trivial.run.seconds);
  if (investigation.isSmall) {
    await investigation.probe(() => findCostlyCases(investigation, stopwatch));
    if (investigation.diagnosis) return;
    await findEndlessLoop(investigation, stopwatch, trivial.run.seconds);
  }
  await investigation.probe(() => findSlowGrowth(lab, diagnosing, stopwatch));
  if (investigation.diagnosis || investigation.isSmall) return;

  await investigation.isolate();
  const { smallest } = investigation;
  investigation.smallest = original;
  if (smallest.cases.length > 1) return;
  await investigation.probe(
    async () => (await findSizeLimit(lab, diagnosing, smallest))?.diagnosis,
  );
}

/** On small cases. One that fills it on the trivial case too may just ask for too large an array. */
async function explainFullMemory<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
  trivial: Trial<Case, Run>,
): Promise<void> {
  const { run } = trivial;
  if (run.verdict === 'memory limit') investigation.smallest = trivial;
  if (wasStopped(run)) return;
  await investigation.isolate();
  if (investigation.smallest.cases.length === 1)
    await findEndlessLoop(investigation, new Stopwatch(run.seconds), run.seconds);
  else investigation.smallest = investigation.original;
}

/** Runs ever more of the input's cases. Either the time mounts up, or one case takes it all. */
async function findCostlyCases<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
  stopwatch: Stopwatch,
): Promise<Diagnosis | undefined> {
  const { lab, diagnosing } = investigation;
  const { cases } = investigation.original;
  if (cases.length === 1) return undefined;
  const isMany = cases.length >= MANY_CASES;
  const seconds = lab.usualLimits.seconds * (isMany ? 2 : 1);
  const time = async (count: number): Promise<number | undefined> => {
    const { run } = await lab.try(cases.slice(0, count), { seconds });
    return ranAway(run) ? undefined : run.seconds;
  };
  const climb = await stopwatch.sharpen(await stopwatch.climb(1, cases.length, time), time);

  const slow =
    isMany &&
    tooSlowForEach(cases.length, climb, stopwatch, lab.fullLimits.seconds, diagnosing.bounds);
  if (slow) return slow;
  const count = climb.firstOver;
  if (count !== undefined && !(await investigation.adopt([cases[count - 1]])))
    await investigation.adopt(cases.slice(0, count));
  return undefined;
}

async function findEndlessLoop<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
  stopwatch: Stopwatch,
  startUp: number,
): Promise<void> {
  const { lab, original } = investigation;
  // A slow method labours on the inputs just below one that it cannot finish. A loop does not.
  if (startUp * ENDLESS_FACTOR > ENDLESS_SECONDS) {
    investigation.smallest = original;
    return;
  }
  let labours = 0;
  const isShrunk = await investigation.shrink(({ seconds }) => {
    if (stopwatch.isMeasurable(seconds / 2)) labours++;
    return labours >= MIN_LABOURS;
  });
  const isTiny = isShrunk || investigation.smallest.input.split('\n').length <= MAX_TINY_LINES;
  if (labours >= MIN_LABOURS || !isTiny) {
    investigation.smallest = original;
    return;
  }

  // So far it has broken only the lowered limits.
  const { cases } = investigation.smallest;
  const snare = await investigation.stage('finding out why it fails', PATIENCE.probing, () =>
    findSnare(lab, cases),
  );
  const patient = await investigation.stage(
    'waiting to see whether it ends',
    PATIENCE.probing,
    () => lab.try(cases, { seconds: ENDLESS_SECONDS }),
  );
  if (!patient || !wasStopped(patient.run)) {
    investigation.smallest = original;
    return;
  }
  await investigation.probe(async () => investigation.experiment());
  if (cases.length === 1) investigation.diagnosis ??= caughtIn(snare, neverEnds(patient, startUp));
  await showUnderTheLimits(investigation, patient);
}

/** A counterexample must earn the verdict of the test that it stands for. */
async function showUnderTheLimits<Case, Run extends Observation>(
  investigation: Investigation<Case, Run>,
  patient: Trial<Case, Run>,
): Promise<void> {
  const { lab, original, diagnosis } = investigation;
  const { verdict } = original.run;
  const hasWaitedEnough =
    verdict === 'memory limit'
      ? patient.run.verdict === verdict
      : diagnosis && verdict === 'time limit' && lab.fullLimits.seconds >= ENDLESS_SECONDS;
  const trial = hasWaitedEnough
    ? patient
    : await investigation.stage('confirming the failing input', PATIENCE.isolating, () =>
        lab.try(patient.cases, lab.fullLimits),
      );
  investigation.smallest = trial?.run.verdict === verdict ? trial : original;
}
