// From a failed test to its simplest form and its cause, by running the program on other inputs.
import { diffArrays } from 'diff';
import { clamp, uniq } from 'es-toolkit';
import { counted } from '../../base/text/words';
import type { Supervisor } from '../../base/work';
import { type Hypotheses, type Reply, unlessFault } from '../problem';
import { type Counterexample, type Diagnosis, isRight, type RunResult } from '../results';
import { isLargeInput, sizeOf } from '../wording';
import { findFileUse } from './files';
import { BUDGETS, Investigation, textOfCandidate } from './investigation';
import { findChangingAnswer, findKeptState } from './kept-state';
import {
  type DiagnosisRequest,
  type Probe,
  ProbeRunner,
  TOTAL_SECONDS,
  unlessInconclusive,
  wasStopped,
} from './probe-runner';
import { ENDLESS_SECONDS, explainRunaway, findRunawayRecursion } from './runaway';
import { findCaseLimit, findSizeLimit } from './size-limit';

const SHORTEST_SECONDS = 0.4;
/** A run may take so many times longer than a like one before it is taken to hang. */
const SLACK = 4;
const RUNAWAY_OUTPUT_SHARE = 0.1;

/** Overflowing a stack of this size takes a moment, and no tiny input calls for it. */
const PROBING_STACK_MIB = 64;
const AFTER_CANCEL_MS = 2000;
const RERUNS = { count: 4, seconds: 1 };
const MAX_COMPARED = 500;
const MAX_STEPS = 24;
const MAX_STEPS_BACK = 5;
const MAX_STEP_CHARACTERS = 20_000;

/** The simplest failing input found, with the program's run on it. */
export interface Findings extends Pick<Counterexample, 'input' | 'result' | 'diagnosis' | 'steps'> {
  /** The small inputs on which the program was right, those most like `input` first. */
  readonly passing?: readonly string[];
}

/** Shrinks a failure and finds its cause. Cancelling ends the search, and keeps what it has found. */
export async function investigate(
  request: DiagnosisRequest,
  { signal, progress }: Supervisor,
): Promise<Findings> {
  const { input } = request.testCase;
  let investigation!: Investigation;
  try {
    // What fast runs have found counts only if an ordinary run bears it out.
    for (const isFast of [true, false]) {
      const prober = new ProbeRunner(request, signal);
      const original = { input, run: request.result, cases: prober.casesOf(input) };
      investigation = new Investigation(prober, prober.hypotheses, original, progress);
      prober.isFast = isFast && !investigation.isRunaway;
      await conduct(investigation);
      await investigation.clarify();
      await keepToSoundAnswers(investigation);
      if (await confirm(investigation)) break;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    investigation.smallest =
      (await confirmedAfterCancel(request, investigation.smallest)) ?? investigation.original;
  }

  const { prober, original } = investigation;
  const { smallest, diagnosis, history } = investigation;
  const earlier = history
    .slice(0, smallest === original ? 0 : undefined)
    .map((probe) => probe.input)
    .filter((step) => step !== smallest.input && step.length <= MAX_STEP_CHARACTERS);
  const stride = Math.ceil(earlier.length / MAX_STEPS);
  return {
    input: smallest.input,
    result: smallest.run,
    diagnosis,
    steps: earlier.filter((_, at) => at % stride === 0),
    passing: isLargeInput(smallest.input)
      ? []
      : byLikeness(smallest.input, prober.passing.slice(0, MAX_COMPARED)),
  };
}

/** Shrinking may have come to an input on which the reference is in doubt. That proves nothing. */
async function keepToSoundAnswers(investigation: Investigation): Promise<void> {
  const { prober, original, history } = investigation;
  for (const probe of uniq([investigation.smallest, ...history.toReversed()]).slice(
    0,
    MAX_STEPS_BACK,
  )) {
    if (probe.input === original.input) break;
    try {
      await prober.problem.crossCheck?.(probe.input, prober.signal, probe.run);
      investigation.smallest = probe;
      return;
    } catch (error) {
      unlessFault(error);
      investigation.diagnosis = undefined;
    }
  }
  investigation.smallest = original;
}

/**
 * Reruns the smallest failure, which may be due to lowered limits or a fast run. Gives up if a
 * reference would need checking.
 */
async function confirmedAfterCancel(
  request: DiagnosisRequest,
  smallest: Probe,
): Promise<Probe | undefined> {
  const prober = new ProbeRunner(request, AbortSignal.timeout(AFTER_CANCEL_MS));
  if (wasStopped(smallest.run) || prober.problem.crossCheck) return undefined;
  if (!smallest.run.isFast) return smallest;
  const run = await prober
    .judge(smallest.input, { limits: prober.usualLimits, signal: prober.signal })
    .catch(() => undefined);
  return run?.verdict === smallest.run.verdict ? { ...smallest, run } : undefined;
}

/**
 * A counterexample must fail when the student runs it. Where that is left to chance, this says so.
 * It gives false if only fast runs have failed.
 */
async function confirm(investigation: Investigation): Promise<boolean> {
  const { prober, smallest, original, history } = investigation;
  const { isFast } = smallest.run;
  if (!isFast && (wasStopped(smallest.run) || smallest.run.seconds > RERUNS.seconds)) return true;
  const rerun = async ({ input }: Probe): Promise<RunResult[]> => {
    const runs: RunResult[] = [];
    while (runs.length < RERUNS.count)
      runs.push(await prober.judge(input, { limits: prober.usualLimits }));
    return runs.filter((run) => wasStopped(smallest.run) || !wasStopped(run));
  };
  const reruns = (await unlessInconclusive(() => rerun(smallest))) ?? [];
  const alike = reruns.find(({ verdict }) => verdict === smallest.run.verdict);
  if (isFast && !alike) return false;
  if (isFast && alike) investigation.smallest = { ...smallest, run: alike };
  const passes = reruns.filter(isRight).length;
  if (passes === 0 || isRight(smallest.run)) return true;

  const varies = {
    id: 'varies',
    title: 'Differs from run to run',
    message:
      'Your program does not always do the same on the same input, so it fails only some of the time. ' +
      'Random numbers, a variable that is never set, threads, or the order of a set can cause that.',
    evidence: `It failed on an input of ${sizeOf(smallest.input)}, and was then right on that very input in ${passes} of ${counted(reruns.length, 'run')}.`,
  };
  // Chance can mimic a limit or kept state, but not a wrong rule that has explained many answers.
  const known = investigation.diagnosis;
  investigation.diagnosis = known?.contrast
    ? { ...known, evidence: `${known.evidence} ${varies.message}` }
    : varies;
  if (2 * passes <= reruns.length) return true;
  // A longer input gives chance more room, so it fails more surely.
  const longest = history.reduce((a, b) => (b.input.length > a.input.length ? b : a), original);
  investigation.smallest = longest.run.isFast ? original : longest;
  return true;
}

/** By how many words differ, and then by how much. */
function byLikeness(input: string, others: readonly string[]): string[] {
  const words = input.split(/\s+/);
  const distanceTo = (other: string): number => {
    const theirs = other.split(/\s+/);
    const gap = theirs.reduce((sum, word, at) => sum + gapBetween(word, words[at] ?? ''), 0);
    // The arc tangent keeps any gap below the worth of one word.
    return editsBetween(words, theirs) + Math.atan(gap) / 2;
  };
  // Of two that are equally near, the later one was tried on the way to this very input.
  return others
    .toReversed()
    .filter((other) => other !== input)
    .map((other) => ({ other, distance: distanceTo(other) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ other }) => other);
}

function gapBetween(a: string, b: string): number {
  const gap = Math.abs(Number(a) - Number(b));
  return Number.isNaN(gap) ? editsBetween([...a], [...b]) : gap;
}

function editsBetween(a: string[], b: string[]): number {
  return diffArrays(a, b).reduce(
    (sum, { added, removed, count }) => sum + (added || removed ? count : 0),
    0,
  );
}

async function conduct(investigation: Investigation): Promise<void> {
  const { prober, hypotheses, original, isRunaway } = investigation;
  const { seconds, outputMiB } = prober.fullLimits;
  const lower = (usual: number): void => {
    prober.usualLimits = {
      ...prober.fullLimits,
      stackMiB: investigation.isLittleWork ? PROBING_STACK_MIB : undefined,
      seconds: Math.min(seconds, Math.max(SHORTEST_SECONDS, SLACK * usual)),
      outputMiB: outputMiB * (original.run.verdict === 'output limit' ? RUNAWAY_OUTPUT_SHARE : 1),
    };
  };
  lower(isRunaway ? SHORTEST_SECONDS : original.run.seconds);

  if (original.run.verdict === 'wrong layout') {
    await investigation.isolate();
    await investigation.shrink();
    return;
  }
  await investigation.probe(() => findFileUse(prober, original));
  if (investigation.diagnosis) return;
  if (!isRunaway) return explainWrongResult(investigation);

  const { trivial: trivialCase } = hypotheses;
  if (trivialCase === undefined) return;
  // Well past the limit, a slow start and an endless loop are all one to the student.
  const patience = clamp(SLACK * seconds, ENDLESS_SECONDS, TOTAL_SECONDS);
  const trivial = await investigation.stage('timing a trivial input', BUDGETS.isolating, () =>
    prober.try([trivialCase], { seconds: patience }),
  );
  if (!trivial) return;
  lower(trivial.run.seconds);
  await explainRunaway(investigation, trivial);
}

const SMALL_PROBES_TRIED = 2;
const SMALL_INPUTS_TRIED = 100;

/** For a program that ended, with a wrong answer or a crash. */
async function explainWrongResult(investigation: Investigation): Promise<void> {
  const { prober, hypotheses } = investigation;
  // With no reference, only a crash can be told on an input that has no answer of its own.
  if (!prober.problem.answer && investigation.original.run.verdict === 'wrong answer') return;
  await investigation.isolate();
  await investigation.probe(() => findCaseLimit(prober, hypotheses, investigation.smallest));
  if (!investigation.isSmall && investigation.smallest.cases.length === 1) {
    await investigation.stage('looking for a small failing input', BUDGETS.isolating, () =>
      adoptSmallProbe(investigation),
    );
  }

  // Nothing can be cut from an input that fails for its size, so that is ruled out first.
  const isRandom = hypotheses.sizeFamilies.some((family) => family.isRandom);
  if (!investigation.isSmall && !isRandom) {
    await investigation.probe(
      async () =>
        (await findKeptState(prober, investigation.smallest, false)) ?? findLimit(investigation),
    );
  }
  if (investigation.diagnosis) return;

  const isShrunk = await investigation.stage('shrinking a failing input', BUDGETS.shrinking, () =>
    shrinkInBatches(investigation),
  );
  if (!isShrunk) await investigation.shrink();
  if (!investigation.isSmall)
    return isRandom ? investigation.probe(() => findLimit(investigation)) : undefined;
  await investigation.probe(async () => {
    const found = (await investigation.experiment()) ?? (await findLimit(investigation));
    const { smallest } = investigation;
    if (found || smallest.cases.length > 1) return found;
    if (smallest.run.fault === 'value' && hypotheses.probes)
      return findChangingAnswer(prober, hypotheses.probes());
    return findRunawayRecursion(investigation);
  });
}

async function adoptSmallProbe(investigation: Investigation): Promise<void> {
  const { prober, hypotheses, smallest } = investigation;
  const { problem, signal } = prober;
  for (let seed = 0; !hypotheses.probes && problem.generate && seed < SMALL_INPUTS_TRIED; seed++) {
    const small = await problem.generate(seed, seed % 2 ? 0.1 : 0, signal).catch(unlessFault);
    if (
      small &&
      !small.isPrivate &&
      small.input.length < smallest.input.length &&
      (await investigation.adopt(prober.casesOf(small.input)))
    )
      return;
  }
  if (smallest.run.verdict !== 'wrong answer') return;
  const replies = await prober.ask(hypotheses.probes?.() ?? []);
  const wrong = replies.filter((reply) => isWrong(hypotheses, reply));
  for (const { probe } of wrong.slice(0, SMALL_PROBES_TRIED))
    if (await investigation.adopt([probe])) return;
}

/** Where an answer is a number, one run can try every simpler case. Says whether that was enough. */
async function shrinkInBatches(investigation: Investigation): Promise<boolean> {
  const { prober, hypotheses, smallest, isSmall } = investigation;
  const { cases, run } = smallest;
  if (!hypotheses.probes || !isSmall || cases.length > 1 || run.fault !== 'value') return false;
  let [oneCase] = cases;
  for (;;) {
    const simpler = [...(prober.problem.shrinkCandidates?.(oneCase) ?? [])].flatMap(
      (each) => textOfCandidate(each) ?? [],
    );
    const replies = await prober.ask(simpler);
    if (replies.length < simpler.length) return false;
    const wrong = replies.find((reply) => isWrong(hypotheses, reply));
    // It may have been wrong only because of the cases before it.
    if (!wrong) return oneCase === cases[0] || investigation.adopt([oneCase]);
    oneCase = wrong.probe;
  }
}

function isWrong({ rightAnswer }: Hypotheses, { probe, answer }: Reply): boolean {
  return answer !== rightAnswer?.(probe);
}

async function findLimit(investigation: Investigation): Promise<Diagnosis | undefined> {
  const { prober, hypotheses, smallest, isSmall } = investigation;
  if (smallest.cases.length > 1) return undefined;
  const boundary = await findSizeLimit(prober, hypotheses, smallest);
  if (!isSmall && boundary?.trial.run.verdict === smallest.run.verdict)
    investigation.smallest = boundary.trial;
  return boundary?.diagnosis;
}
