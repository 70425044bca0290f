import {
  type Diagnosis,
  durationOf,
  type Growth,
  type Timing,
} from '../../problems/common/judging/diagnosis';
import type { Diagnosing, Ladder } from '../../problems/common/judging/experiment';
import { times } from '../../problems/common/judging/lists';
import { counted, grouped, listed } from '../../base/text/words';
import { type Doubling, timeDoubling } from './doubling';
import { type Laboratory, ranAway, type Trial, untilOutOfTime, wasStopped } from './laboratory';
import { LEAST_CLIFF, SIZE_LIMIT } from './size-limit';
import { type Climb, type Law, MAX_TINY_SIZE, type Stopwatch } from './timing';

const RUNG_SECONDS = 1.5;
/** A test has a few cases, so one that takes this share of the limit can explain a time limit. */
const TELLING_SHARE = 1 / 3;
const MIN_TIMINGS = 3;
const POWERS = ['in step with', 'as the square of', 'as the cube of', 'as the fourth power of'];

type Scale = Pick<Ladder<never>, 'noun' | 'most' | 'phrase'>;

/** Times the problem's ladders, until one is too slow at its top. */
export async function findSlowGrowth<Case>(
  lab: Laboratory<Case>,
  { timeLadders, bounds }: Diagnosing<Case>,
  stopwatch: Stopwatch,
): Promise<Diagnosis | undefined> {
  const seconds = Math.max(RUNG_SECONDS, lab.usualLimits.seconds);
  for (const ladder of timeLadders) {
    let overflows = false;
    let hasLaboured = false;
    const time = async (size: number): Promise<number | undefined> => {
      // While every run that ends takes no time, a short wait shows that a size is past a cliff.
      const isCliff = !hasLaboured && size > LEAST_CLIFF && size < ladder.most;
      const { run } = await lab.try([ladder.at(size)], isCliff ? {} : { seconds });
      hasLaboured ||= !ranAway(run) && stopwatch.isMeasurable(run.seconds);
      overflows ||= run.verdict === 'output limit';
      return wasStopped(run) ? undefined : run.seconds;
    };
    if (((await time(ladder.most)) ?? Infinity) < lab.fullLimits.seconds * TELLING_SHARE) continue;
    const rough = await stopwatch.climb(ladder.least, ladder.most, time);
    const doubling = await doublingOn(lab, ladder, rough, stopwatch);
    const climb = doubling ? rough : await stopwatch.sharpen(rough, time);
    const diagnosis =
      tooSlow(
        ladder,
        climb,
        doubling ?? { law: stopwatch.lawOf(climb.timings) },
        lab.fullLimits.seconds,
        bounds,
      ) ?? (overflows ? undefined : cliffIn(ladder, climb, stopwatch, bounds));
    if (diagnosis) return diagnosis;
  }
  return undefined;
}

async function doublingOn<Case>(
  lab: Laboratory<Case>,
  ladder: Ladder<Case>,
  { timings }: Climb,
  stopwatch: Stopwatch,
): Promise<Doubling | undefined> {
  const top = timings.at(-1);
  if (!ladder.isRepeatable || !top || top.size <= MAX_TINY_SIZE || !stopwatch.isClear(top.seconds))
    return undefined;
  const seconds = Math.max(2 * RUNG_SECONDS, lab.usualLimits.seconds);
  return untilOutOfTime(() =>
    timeDoubling(top, stopwatch.startUpIn(timings), async (size, copies) => {
      const found = ladder.at(size);
      const { run } = await lab.try(
        times(copies, () => found),
        { seconds },
      );
      return wasStopped(run) || run.verdict === 'runtime error' ? undefined : run.seconds;
    }),
  );
}

/** The time goes on work that no input calls for. */
export function slowToStart<Case>(
  { run }: Trial<Case>,
  limitSeconds: number,
): Diagnosis | undefined {
  if (run.seconds < limitSeconds / 2) return undefined;
  return {
    id: 'slow-start',
    title: 'Slow even on the simplest input',
    message: `Your program needs about ${run.seconds.toFixed(1)} s even for the simplest input, so that much of its time goes on work that the input does not call for.`,
    evidence: `It did end on one trivial case, after ${run.seconds.toFixed(2)} s. The limit is ${limitSeconds} s an input.`,
  };
}

/** Cases differ too much in cost for their times to follow a law closely, so this goes by their mean. */
export function tooSlowForEach(
  cases: number,
  { timings }: Climb,
  stopwatch: Stopwatch,
  limitSeconds: number,
  rule: string,
): Diagnosis | undefined {
  const last = timings.at(-1);
  const measurable = timings.filter(({ seconds }) => stopwatch.isMeasurable(seconds));
  if (!last || measurable.length < MIN_TIMINGS) return undefined;
  // If one case took nearly all the time, it says nothing of the rest.
  const work = last.seconds - stopwatch.startUp;
  if (last.seconds - measurable[0].seconds < work / 4) return undefined;
  const each = work / last.size;
  const estimate = { size: cases, seconds: stopwatch.startUp + each * cases };
  if (estimate.seconds < limitSeconds * TELLING_SHARE) return undefined;
  const growth = `It takes about ${Number(each.toPrecision(2))} s a case; ${durationOf(estimate.seconds)} for this input of ${counted(cases, 'case')}.`;
  return slowBy(growth, { noun: 'case', timings, estimate, limitSeconds }, rule);
}

function tooSlow(
  scale: Scale,
  { timings }: Climb,
  { law, work }: Partial<Doubling>,
  limitSeconds: number,
  rule: string,
): Diagnosis | undefined {
  if (!law || law.secondsAt(scale.most) < limitSeconds * TELLING_SHARE) return undefined;
  const { noun, most } = scale;
  const seconds = law.secondsAt(most);
  const estimate = Number.isFinite(seconds) ? { size: most, seconds } : undefined;
  const growth = `${growthOf(law, noun)}; ${durationOf(seconds)} at full size, with ${scale.phrase(most)}.`;
  return slowBy(growth, { noun, timings, estimate, limitSeconds }, rule, work);
}

function slowBy(
  sentence: string,
  growth: Growth,
  rule: string,
  work?: readonly Timing[],
): Diagnosis {
  const { noun, timings, limitSeconds } = growth;
  const measured = (work ?? timings)
    .slice(-MIN_TIMINGS)
    .map(({ size, seconds }) => `${Number(seconds.toPrecision(2))} s with ${grouped(size)}`);
  return {
    id: 'too-slow',
    title: 'Too slow',
    message: `Your program's method is too slow. ${sentence}`,
    evidence: `${work ? 'Apart from starting, one case' : 'It'} took ${listed(measured, 'and')} ${noun}s. The estimate extends those times; the limit is ${limitSeconds} s an input.`,
    rule,
    growth,
  };
}

function cliffIn(
  scale: Scale,
  { timings, firstOver }: Climb,
  stopwatch: Stopwatch,
  rule: string,
): Diagnosis | undefined {
  const last = timings.at(-1);
  if (!last || last.size < LEAST_CLIFF || firstOver !== last.size + 1) return undefined;
  if (stopwatch.isMeasurable(last.seconds)) return undefined;
  return {
    ...SIZE_LIMIT,
    message: `Your program ends at once with ${scale.phrase(last.size)}, and runs on with ${grouped(firstOver)}.`,
    evidence: `On inputs that differ only in size, it took ${last.seconds.toFixed(2)} s at ${grouped(last.size)}, and had to be stopped at ${grouped(firstOver)}.`,
    rule,
  };
}

function growthOf({ per, factor, power }: Law, noun: string): string {
  const slower = `about ${factor < 3 ? Number(factor.toFixed(1)) : Math.round(factor)} times slower`;
  if (per === 'item') return `Each further ${noun} makes it ${slower}`;
  const named = power && POWERS.at(power - 1);
  return `Doubling the ${noun}s makes it ${slower}${named ? `, so its time grows roughly ${named} their number` : ''}`;
}
