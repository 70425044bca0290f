import { counted } from '../../base/text/words';
import type { LoopTrigger } from '../problem';
import type { Diagnosis, RunResult } from '../results';
import { largestStack } from '../verdict';
import { sizeOf } from '../wording';
import { GrowthEstimator } from './growth';
import { BUDGETS, type Investigation } from './investigation';
import { type Probe, type ProbeRunner, ranAway, TOTAL_SECONDS, wasStopped } from './probe-runner';
import { findSizeLimit } from './size-limit';
import { findSlowGrowth, slowToStart, tooSlowForEach } from './slowness';

/** Fewer cases than this cannot show that it is their number that costs the time. */
const MANY_CASES = 20;
/** Unless shrinking got to its end, a longer input than this may be work for a brute force. */
const MAX_TINY_LINES = 16;
/** The wait for a tiny input must be so many times what the simplest one takes. */
const ENDLESS_FACTOR = 5;
/** One run that takes a while may be the machine's doing. */
const MIN_SLOW_RUNS = 2;

/** For a program that was stopped: is it in an endless loop, or is its method slow? */
export async function explainRunaway(investigation: Investigation, trivial: Probe): Promise<void> {
  const { prober, hypotheses, original } = investigation;
  if (original.run.verdict === 'memory limit') return explainFullMemory(investigation, trivial);
  if (ranAway(trivial.run)) {
    const { verdict } = trivial.run;
    const { seconds } = prober.fullLimits;
    // Under a higher limit than it was given here, it might have ended.
    if (verdict === 'time limit' && seconds > TOTAL_SECONDS) return;
    investigation.diagnosis = endsNothing(trivial);
    if (verdict === original.run.verdict)
      investigation.smallest = underFullLimits(trivial, original);
    return;
  }
  if (original.run.verdict === 'time limit')
    investigation.diagnosis = slowToStart(trivial, prober.fullLimits.seconds);
  if (investigation.diagnosis) return;

  const estimator = new GrowthEstimator(trivial.run.seconds);
  if (investigation.isSmall) {
    await investigation.probe(() => findCostlyCases(investigation, estimator));
    if (investigation.diagnosis) return;
    await findEndlessLoop(investigation, estimator, trivial.run.seconds);
  }
  await investigation.probe(() => findSlowGrowth(prober, hypotheses, estimator));
  if (investigation.diagnosis || investigation.isSmall) return;

  await investigation.isolate();
  const { smallest } = investigation;
  investigation.smallest = original;
  if (smallest.cases.length > 1) return;
  await investigation.probe(
    async () => (await findSizeLimit(prober, hypotheses, smallest))?.diagnosis,
  );
}

/**
 * For a program that runs out of memory on small cases. If it does on the trivial one too, an array
 * may just be too large.
 */
async function explainFullMemory(investigation: Investigation, trivial: Probe): Promise<void> {
  const { run } = trivial;
  if (run.verdict === 'memory limit') investigation.smallest = trivial;
  if (wasStopped(run)) return;
  await investigation.isolate();
  if (investigation.smallest.cases.length === 1)
    await findEndlessLoop(investigation, new GrowthEstimator(run.seconds), run.seconds);
  else investigation.smallest = investigation.original;
}

/** Runs ever more of the input's cases. Either the time mounts up, or one case takes it all. */
async function findCostlyCases(
  investigation: Investigation,
  estimator: GrowthEstimator,
): Promise<Diagnosis | undefined> {
  const { prober, hypotheses } = investigation;
  const { cases } = investigation.original;
  if (cases.length === 1) return undefined;
  const isMany = cases.length >= MANY_CASES;
  const seconds = prober.usualLimits.seconds * (isMany ? 2 : 1);
  const time = async (count: number): Promise<number | undefined> => {
    const { run } = await prober.try(cases.slice(0, count), { seconds });
    return ranAway(run) ? undefined : run.seconds;
  };
  const { timings, firstOver } = await estimator.timeGrowing(1, cases.length, time);
  const refined = isMany ? await estimator.refine(timings, time) : [];

  const slow =
    isMany &&
    tooSlowForEach(cases.length, refined, estimator, prober.fullLimits.seconds, hypotheses.bounds);
  if (slow) return slow;
  const count = firstOver;
  if (count !== undefined && !(await investigation.adopt([cases[count - 1]])))
    await investigation.adopt(cases.slice(0, count));
  return undefined;
}

async function findEndlessLoop(
  investigation: Investigation,
  estimator: GrowthEstimator,
  startUp: number,
): Promise<void> {
  const { prober, original } = investigation;
  if (startUp * ENDLESS_FACTOR > ENDLESS_SECONDS) {
    investigation.smallest = original;
    return;
  }
  // A slow method takes a while on the inputs just below one that it cannot finish. A loop does not.
  let slowRuns = 0;
  const isShrunk = await investigation.shrink(({ seconds }) => {
    if (estimator.isMeasurable(seconds / 2)) slowRuns++;
    return slowRuns >= MIN_SLOW_RUNS;
  });
  const isTiny = isShrunk || investigation.smallest.input.split('\n').length <= MAX_TINY_LINES;
  if (slowRuns >= MIN_SLOW_RUNS || !isTiny || !investigation.isLittleWork) {
    investigation.smallest = original;
    return;
  }

  // So far it has broken only the lowered limits.
  const { cases } = investigation.smallest;
  const trigger = await investigation.stage('finding out why it fails', BUDGETS.probing, () =>
    findLoopTrigger(prober, cases),
  );
  const longRun = await investigation.stage('waiting to see whether it ends', BUDGETS.probing, () =>
    prober.try(cases, { seconds: ENDLESS_SECONDS }),
  );
  if (!longRun || !wasStopped(longRun.run)) {
    investigation.smallest = original;
    return;
  }
  await investigation.probe(async () => investigation.experiment());
  if (cases.length === 1)
    investigation.diagnosis ??= caughtIn(trigger, neverEnds(longRun, startUp));
  await showUnderTheLimits(investigation, longRun);
}

/** A counterexample must earn the verdict of the test that it stands for. */
async function showUnderTheLimits(investigation: Investigation, longRun: Probe): Promise<void> {
  const { prober, original, diagnosis } = investigation;
  const { verdict } = original.run;
  const hasWaitedEnough =
    verdict === 'memory limit'
      ? longRun.run.verdict === verdict
      : diagnosis && verdict === 'time limit' && prober.fullLimits.seconds >= ENDLESS_SECONDS;
  const trial = hasWaitedEnough
    ? underFullLimits(longRun, original)
    : await investigation.stage('confirming the failing input', BUDGETS.isolating, () =>
        prober.try(longRun.cases, prober.fullLimits),
      );
  investigation.smallest = trial?.run.verdict === verdict ? trial : original;
}

/** A probe runs under lowered limits, whose figures would only confuse beside the user's own. */
function underFullLimits(probe: Probe, { run }: Probe): Probe {
  const message =
    run.verdict === 'time limit' ? 'It did not end, and had to be stopped.' : run.message;
  return { ...probe, run: { ...probe.run, message } };
}

/** A program that has not ended a tiny input in this time, while others take none, is taken never to. */
export const ENDLESS_SECONDS = 3;

const KIND = { id: 'never-ends', title: 'Never ends' };

function neverEnds({ input, run }: Probe, startUp?: number): Diagnosis {
  const others =
    startUp === undefined
      ? ''
      : ` It ends simpler inputs in about ${Math.max(0.01, startUp).toFixed(2)} s.`;
  return {
    ...KIND,
    message: `Your program ${symptomOf(run)} even on a tiny input, which points to an endless loop rather than a slow method.`,
    evidence: `It had to be stopped on an input of only ${sizeOf(input)}.${others}`,
  };
}

/**
 * For a program that finishes no input. Only endless printing proves a loop; otherwise its start
 * may just be very slow.
 */
function endsNothing(trivial: Probe): Diagnosis {
  const { input, run } = trivial;
  if (run.verdict === 'output limit') return neverEnds(trivial);
  return {
    ...KIND,
    title: 'Does not end in time',
    message:
      'Your program does not end in time even on the simplest input: it is in an endless loop, or does very long work whatever the input.',
    evidence: `It had to be stopped on an input of only ${sizeOf(input)}.`,
  };
}

/** For a crash on a small input. It "never ends" only if a far larger stack overflows too. */
export async function findRunawayRecursion(
  investigation: Investigation,
): Promise<Diagnosis | undefined> {
  const { prober, smallest, isLittleWork } = investigation;
  if (!(await prober.recursedTooDeep(smallest))) return undefined;
  const deep = prober.program.limitsRecursion
    ? await prober.try(
        smallest.cases,
        { seconds: ENDLESS_SECONDS, stackMiB: largestStack(prober.fullLimits) },
        { isDeep: true },
      )
    : smallest;
  if (deep.run.verdict === 'accepted' || deep.run.verdict === 'wrong answer') {
    return {
      id: 'recursion-depth',
      title: 'Recursion goes too deep',
      message: "Your program's recursion goes deeper than its language allows, though it does end.",
      evidence:
        'It stops at the limit on recursion. With that limit lifted, it ends on the same input.',
    };
  }
  if (!isLittleWork || !(wasStopped(deep.run) || (await prober.recursedTooDeep(deep))))
    return undefined;
  return caughtIn(await findLoopTrigger(prober, smallest.cases), {
    ...KIND,
    message:
      "Your program's recursion does not end even on a tiny input: it calls itself until the stack is full.",
    evidence: `It overflows its stack on an input of only ${sizeOf(smallest.input)}, even with room for over 100,000 calls.`,
  });
}

/** What a tiny input has that the program loops on, if it ends the cases that lack it. */
export async function findLoopTrigger(
  prober: ProbeRunner,
  cases: readonly string[],
): Promise<LoopTrigger | undefined> {
  const trigger = cases.length === 1 ? prober.hypotheses.loopTriggerIn?.(cases[0]) : undefined;
  if (!trigger) return undefined;
  const run = await prober.run(trigger.controls);
  return !wasStopped(run) && run.verdict !== 'runtime error' ? trigger : undefined;
}

export function caughtIn(trigger: LoopTrigger | undefined, loop: Diagnosis): Diagnosis {
  if (!trigger) return loop;
  const others = counted(trigger.controls.length - 1, 'other case');
  return {
    ...loop,
    message: `${loop.message} It loops where ${trigger.where}.`,
    evidence: `${loop.evidence} It does end on the same case without ${trigger.name}, and on ${others} with nothing of the kind.`,
    rule: trigger.rule,
  };
}

function symptomOf({ verdict }: RunResult): string {
  if (verdict === 'memory limit') return 'fills the memory';
  return verdict === 'output limit' ? 'does not stop printing' : 'does not end';
}
