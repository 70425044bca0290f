import { times } from '../../base/lists';
import { counted, grouped, listed } from '../../base/text/words';
import type { Hypotheses, InputFamily } from '../problem';
import type { Diagnosis, Growth, Timing } from '../results';
import { durationOf } from '../wording';
import type { GrowthEstimator, GrowthLaw, Timings } from './growth';
import { type Probe, type ProbeRunner, ranAway, wasStopped } from './probe-runner';
import { LEAST_CLIFF, SIZE_LIMIT } from './size-limit';

const SECONDS_A_SIZE = 1.5;
/** A test has a few cases, so one that takes this share of the limit can explain a time limit. */
const TELLING_SHARE = 1 / 3;
const MIN_TIMINGS = 3;
const POWERS = ['in step with', 'as the square of', 'as the cube of', 'as the fourth power of'];

type Scale = Pick<InputFamily, 'noun' | 'variable' | 'most' | 'phrase'>;

/** Times the problem's families, until one is too slow at its top. */
export async function findSlowGrowth(
  prober: ProbeRunner,
  { timeFamilies, bounds }: Hypotheses,
  estimator: GrowthEstimator,
): Promise<Diagnosis | undefined> {
  const seconds = Math.max(SECONDS_A_SIZE, prober.usualLimits.seconds);
  for (const family of timeFamilies) {
    let overflows = false;
    let hasTakenTime = false;
    const time = async (size: number, copies = 1): Promise<number | undefined> => {
      // While every run that ends takes no time, a short wait shows that a size is past a cliff.
      const isCliff = !hasTakenTime && size > LEAST_CLIFF && size < family.most;
      const oneCase = family.at(size);
      const limit = copies > 1 ? 2 * seconds : seconds;
      const { run } = await prober.try(
        times(copies, () => oneCase),
        isCliff ? {} : { seconds: limit },
      );
      if (copies > 1 && run.verdict === 'runtime error') return undefined;
      hasTakenTime ||= !ranAway(run) && estimator.isMeasurable(run.seconds);
      overflows ||= run.verdict === 'output limit';
      return wasStopped(run) ? undefined : run.seconds;
    };
    if (((await time(family.most)) ?? Infinity) < prober.fullLimits.seconds * TELLING_SHARE)
      continue;
    const timed = await estimator.timeGrowing(family.least, family.most, time);
    const law = estimator.lawOf(await estimator.refine(timed.timings, time, family.isRepeatable));
    const rule = family.bounds ?? bounds;
    const diagnosis =
      tooSlow(family, timed, law, prober.fullLimits.seconds, rule) ??
      (overflows ? undefined : cliffIn(family, timed, estimator, rule));
    if (diagnosis) return diagnosis;
  }
  return undefined;
}

/** The time goes on work that no input calls for. */
export function slowToStart({ run }: Probe, limitSeconds: number): Diagnosis | undefined {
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
  timings: readonly Timing[],
  estimator: GrowthEstimator,
  limitSeconds: number,
  rule: string | undefined,
): Diagnosis | undefined {
  const last = timings.at(-1);
  const measurable = timings.filter(({ seconds }) => estimator.isMeasurable(seconds));
  if (!last || measurable.length < MIN_TIMINGS) return undefined;
  // If one case took nearly all the time, it says nothing of the rest.
  const work = last.seconds - estimator.startUp;
  if (last.seconds - measurable[0].seconds < work / 4) return undefined;
  const each = work / last.size;
  const estimate = { size: cases, seconds: estimator.startUp + each * cases };
  if (estimate.seconds < limitSeconds * TELLING_SHARE) return undefined;
  const growth = `It takes about ${Number(each.toPrecision(2))} s a case; it would need ${durationOf(estimate.seconds)} for this input of ${counted(cases, 'case')}.`;
  return slowBy(growth, { noun: 'case', timings, estimate, limitSeconds }, rule);
}

function tooSlow(
  scale: Scale,
  { timings }: Timings,
  law: GrowthLaw | undefined,
  limitSeconds: number,
  rule: string | undefined,
): Diagnosis | undefined {
  if (!law || law.secondsAt(scale.most) < limitSeconds * TELLING_SHARE) return undefined;
  const { noun, most } = scale;
  const seconds = law.secondsAt(most);
  const estimate = Number.isFinite(seconds) ? { size: most, seconds } : undefined;
  const growth = `${growthOf(law, scale)}; it would need ${durationOf(seconds)} for ${scale.phrase(most)}.`;
  return slowBy(growth, { noun, timings, estimate, limitSeconds }, rule, law.work, scale.variable);
}

function slowBy(
  sentence: string,
  growth: Growth,
  rule: string | undefined,
  work?: readonly Timing[],
  variable?: string,
): Diagnosis {
  const { noun, timings, limitSeconds } = growth;
  const measured = (work ?? timings)
    .slice(-MIN_TIMINGS)
    .map(
      ({ size, seconds }) =>
        `${Number(seconds.toPrecision(2))} s with ${variable ? `${variable} = ` : ''}${grouped(size)}`,
    );
  return {
    id: 'too-slow',
    title: 'Too slow',
    message: `Your program's method is too slow. ${sentence}`,
    evidence: `${work ? 'Apart from starting, it' : 'It'} took ${listed(measured, 'and')}${variable ? '' : ` ${noun}s`}. The estimate extends those times; the limit is ${limitSeconds} s an input.`,
    rule,
    growth,
  };
}

function cliffIn(
  scale: Scale,
  { timings, firstOver }: Timings,
  estimator: GrowthEstimator,
  rule: string | undefined,
): Diagnosis | undefined {
  const last = timings.at(-1);
  if (!last || last.size < LEAST_CLIFF || firstOver !== last.size + 1) return undefined;
  if (estimator.isMeasurable(last.seconds)) return undefined;
  return {
    ...SIZE_LIMIT,
    message: `Your program ends at once with ${scale.phrase(last.size)}, and runs on with ${grouped(firstOver)}.`,
    evidence: `On inputs that differ only in size, it took ${last.seconds.toFixed(2)} s at ${grouped(last.size)}, and had to be stopped at ${grouped(firstOver)}.`,
    rule,
  };
}

function growthOf({ per, factor, power }: GrowthLaw, { noun, variable }: Scale): string {
  const slower = `about ${factor < 3 ? Number(factor.toFixed(1)) : Math.round(factor)} times slower`;
  if (per === 'item')
    return `${variable ? `Adding 1 to ${variable}` : `Each further ${noun}`} makes it ${slower}`;
  const named = power && POWERS.at(power - 1);
  return `Doubling ${variable ?? `the ${noun}s`} makes it ${slower}${named ? `, so its time grows roughly ${named} ${variable ?? 'their number'}` : ''}`;
}
