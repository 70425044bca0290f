// The faults that experiments can show on any format. Each claim rests on runs, on inputs like the failing one.
import { counted, grouped, shortened } from '../../base/text/words';
import { simplestInput } from '../../format/shrink';
import { shapeOf } from '../../format/shape';
import { type Format, writtenAs } from '../../format/syntax';
import { type InputToken, recordInput, tidied } from '../../format/validate';
import { compare, isInteger, keyOf } from '../../format/values';
import {
  Inconclusive,
  InvalidProbe,
  unlessInconclusive,
  wasStopped,
} from '../diagnosis/probe-runner';
import {
  type Experiment,
  type FailingCase,
  type Hypotheses,
  type InputFamily,
  type JudgeProblem,
  type Prober,
  unlessFault,
} from '../problem';
import { type Diagnosis, isFailure, isRight, type RunResult } from '../results';
import { isLargeInput } from '../wording';
import { isNumber, wordsIn } from './compare';
import { AssignmentInputs } from './inputs';
import { knownWrong } from './known-wrong';
import type { AssignmentLayout } from './layout';
import { AssignmentPrograms } from './programs';

const INT_MAX = 2n ** 31n - 1n;
/** How many inputs like the failing one are written, to choose from. Writing one costs far less than a run. */
const POOL = 300;
/** A condition is blamed if the program fails on so many inputs that meet it, and on none of so many that do not. */
const EVIDENCE = { failing: 4, triedWith: 24, without: 30 };
const KNOWN_WRONG = { tried: 60, least: 5, enough: 12 };
const CLOSE = 1e-2;
const LITTLE_WORK = { characters: 100, digits: 2 };

interface AssignmentParts extends Pick<JudgeProblem, 'answer'> {
  readonly layout: AssignmentLayout;
  readonly programs: AssignmentPrograms;
  readonly inputs: AssignmentInputs;
}

/** Something that an input may or may not have. */
interface Condition {
  readonly id: string;
  readonly title: string;
  /** Completes "inputs in which …". */
  readonly where: string;
  holds(values: readonly InputToken[], counts: readonly InputToken[]): boolean;
}

const isNegative = ({ value }: InputToken): boolean => compare(value, 0) < 0;
const CONDITIONS: readonly Condition[] = [
  {
    id: 'least-size',
    title: 'Fails at the least size',
    where: 'a count is as small as it may be',
    holds: (_, counts) =>
      counts.some(({ value, bounds }) => bounds && compare(value, bounds[0]) === 0),
  },
  {
    id: 'overflow',
    title: 'Integer overflow',
    where: 'a number is too large for 32 bits',
    holds: (values) =>
      values.some(({ value }) => isInteger(value) && (value > INT_MAX || value < -INT_MAX - 1n)),
  },
  {
    id: 'negative',
    title: 'Fails on negative numbers',
    where: 'every value is negative',
    holds: (values) => values.length > 0 && values.every(isNegative),
  },
  {
    id: 'zero',
    title: 'Fails on a zero',
    where: 'a value is 0',
    holds: (values) => values.some(({ value }) => compare(value, 0) === 0),
  },
  {
    id: 'negative',
    title: 'Fails on negative numbers',
    where: 'a value is negative',
    holds: (values) => values.some(isNegative),
  },
  {
    id: 'tie',
    title: 'Fails on a tie',
    where: 'two values are equal',
    holds: (values) => new Set(values.map(({ value }) => keyOf(value))).size < values.length,
  },
];

export function hypothesesOf(assignment: AssignmentParts): Hypotheses {
  const { format, smallTests } = assignment.inputs;
  const families =
    assignment.inputs.formats.length > 0 && format ? familiesOf(assignment, format) : [];
  return {
    trivial:
      (assignment.layout.validators.length === 0 &&
        format &&
        simplestInput(assignment.inputs.formatFor()!)) ||
      smallTests.find(({ test, text }) => !test.isPrivate && isLittleWork(text))?.text,
    isSmall: (input: string) => !isLargeInput(input),
    isLittleWork,
    boundOnCases: format && boundOnCases(format),
    experiments: [likeKnownWrong, wrapsAround, losesPrecision, needsCondition].map(
      (experiment): Experiment =>
        (prober, failure) =>
          experiment(assignment, prober, failure),
    ),
    sizeFamilies: families.filter(({ most }) => most > 10),
    timeFamilies: families,
  };
}

type AssignmentExperiment = (
  assignment: AssignmentParts,
  prober: Prober,
  failure: FailingCase,
) => Promise<Diagnosis | undefined>;

const likeKnownWrong: AssignmentExperiment = async (assignment, prober, { failing, run }) => {
  const { layout, programs } = assignment;
  if (run.verdict !== 'wrong answer') return undefined;
  const isAlike = (a: string | undefined, b: string): boolean =>
    a !== undefined && wordsIn(a).join() === wordsIn(b).join();
  for (const wrong of layout.examples.filter(
    ({ expected }) => expected === 'wrong_answer' || expected === 'rejected',
  )) {
    const outputOn = (input: string): Promise<string | undefined> =>
      programs
        .outputOf(wrong, input, prober.signal, { seconds: 1, isFast: true })
        .catch(unlessFault);
    if (!isAlike(await outputOn(failing), run.actualOutput)) continue;
    const tally = { wrong: 1, right: 0, differs: false };
    await unlessInconclusive(async () => {
      for (const input of (await variantsOf(assignment, failing, prober.signal)).slice(
        0,
        KNOWN_WRONG.tried,
      )) {
        const result = await resultOn(prober, input);
        if (!result || result.isUnchecked) continue;
        tally.differs = !isAlike(await outputOn(input), result.actualOutput);
        tally[isRight(result) ? 'right' : 'wrong']++;
        if (
          tally.differs ||
          (tally.wrong >= KNOWN_WRONG.enough && tally.right >= KNOWN_WRONG.least)
        )
          return;
      }
    });
    if (tally.differs || tally.wrong < KNOWN_WRONG.least) continue;
    const right =
      tally.right > 0 ? `, and on the ${grouped(tally.right)} on which it is right` : '';
    return knownWrong(
      layout,
      wrong,
      `all ${tally.wrong} inputs tried on which that is wrong${right}`,
    );
  }
  return undefined;
};

const wrapsAround: AssignmentExperiment = async (_, __, { run }) => {
  const [got, wanted] = firstDifference(run) ?? [];
  if (!got || !wanted || ![got, wanted].every((word) => /^-?\d+$/.test(word))) return undefined;
  const bits = [32, 64].find((each) =>
    [BigInt.asIntN, BigInt.asUintN].some((cut) => cut(each, BigInt(wanted)) === BigInt(got)),
  );
  // A small output can be a large answer's low bits by chance, as when a program prints 0 for everything.
  if (!bits || BigInt(got) === BigInt(wanted) || /^-?\d{1,3}$/.test(got)) return undefined;
  return {
    id: 'overflow',
    title: 'Integer overflow',
    message: `Your program's answer overflows a ${bits}-bit integer.`,
    evidence: `The right answer is ${shortened(wanted)}. Cut to ${bits} bits it is ${got}, which is what your program printed.`,
  };
};

const losesPrecision: AssignmentExperiment = async (assignment, prober, { failing, run }) => {
  const kindOf = (result: RunResult): string | undefined => {
    const [got, wanted] = firstDifference(result) ?? [];
    if (!got || !wanted || !isNumber(got) || !isNumber(wanted)) return undefined;
    const [a, b] = [got, wanted].map(Number);
    const decimals = /\.(\d+)$/.exec(got)?.[1].length ?? 0;
    if (/^-?\d+$/.test(wanted))
      return Math.abs(b) > 2 ** 24 &&
        (a === b ||
          a === Math.fround(b) ||
          (/e/i.test(got) && Math.abs(a - b) < 1e-5 * Math.abs(b)))
        ? 'whole'
        : undefined;
    if (a === b || Math.abs(a - b) > CLOSE * Math.max(Math.abs(b), CLOSE)) return undefined;
    if (Math.abs(a - b) <= 0.5000001 * 10 ** -decimals) return 'digits';
    return Math.abs(a - b) < 1e-4 * Math.abs(b) ? 'drift' : undefined;
  };
  const kind = kindOf(run);
  if (!kind) return undefined;
  let close = 1;
  for (const input of (await variantsOf(assignment, failing, prober.signal)).slice(
    0,
    EVIDENCE.without,
  )) {
    const result = await resultOn(prober, input);
    if (!result || result.verdict === 'accepted') continue;
    const [got, wanted] = firstDifference(result) ?? [];
    if (!(Math.abs(Number(got) - Number(wanted)) <= CLOSE * Math.max(1, Math.abs(Number(wanted)))))
      return undefined;
    if (++close === EVIDENCE.triedWith / 2) break;
  }
  if (close < EVIDENCE.failing) return undefined;
  const [got, wanted] = firstDifference(run)!;
  const cause = {
    digits: 'it prints too few digits',
    whole: 'a large whole number has passed through floating point',
    drift: 'it loses precision on the way',
  }[kind];
  return {
    id: 'precision',
    title: 'Not precise enough',
    message: `Your program's answers are close, but not close enough: ${cause}.`,
    evidence: `It printed ${shortened(got)} for ${shortened(wanted)}. On all ${close} failing inputs tried, it was within 1% of the right answer.`,
  };
};

const needsCondition: AssignmentExperiment = async (assignment, prober, { failing }) => {
  const [format] = assignment.inputs.formats;
  if (!format) return undefined;
  const { reads, cases } = shapeOf(format);
  const meets = (condition: Condition, input: string): boolean => {
    const numbers = recordInput(format, tidied(input)).tokens.filter(
      ({ read }) => read.kind !== 'word' && read !== cases?.count,
    );
    const [values, counts] = ['data', 'count'].map((role) =>
      numbers.filter(({ read }) => reads.get(read)?.role === role),
    );
    return condition.holds(values, counts);
  };
  const pool = await variantsOf(assignment, failing, prober.signal);
  const results = new Map<string, boolean | undefined>();
  const failsOn = async (input: string): Promise<boolean | undefined> => {
    if (!results.has(input)) {
      const result = await resultOn(prober, input);
      // An unchecked run proves nothing, unless there is no reference: then the failure under study is a crash too.
      results.set(
        input,
        !result || (result.isUnchecked && assignment.answer) ? undefined : isFailure(result),
      );
    }
    return results.get(input);
  };

  for (const condition of CONDITIONS.filter((each) => meets(each, failing))) {
    // Small values are the likeliest to show that the cause is another, so half of those tried are the shortest.
    const without = pool.filter((input) => !meets(condition, input));
    const shortest = without.toSorted((a, b) => a.length - b.length);
    const tally = { failing: 1, passingWithout: 0, isRefuted: false };
    for (const input of new Set(without.flatMap((each, at) => [shortest[at], each]))) {
      const fails = await failsOn(input);
      tally.isRefuted = fails === true;
      tally.passingWithout += Number(fails === false);
      if (tally.isRefuted || tally.passingWithout === EVIDENCE.without) break;
    }
    if (tally.isRefuted || tally.passingWithout < EVIDENCE.without) continue;
    const tried = pool.filter((input) => meets(condition, input)).slice(0, EVIDENCE.triedWith);
    for (const input of tried)
      if (tally.failing < 2 * EVIDENCE.failing && (await failsOn(input))) tally.failing++;
    // An empty list, say, can be written in only one way.
    if (tally.failing < Math.min(EVIDENCE.failing, tried.length + 1)) continue;
    return {
      id: condition.id,
      title: condition.title,
      message: `Your program failed only on inputs in which ${condition.where}.`,
      evidence: `It failed on ${counted(tally.failing, 'such input')}. It passed all ${tally.passingWithout} other inputs that were tried.`,
    };
  }
  return undefined;
};

/** Other small inputs: some of the same shape with other values, some a little changed, and some made afresh. */
async function variantsOf(
  { inputs }: AssignmentParts,
  failing: string,
  signal: AbortSignal,
): Promise<string[]> {
  const format = inputs.formatFor(failing);
  const recording = format && recordInput(format, tidied(failing));
  const variants = new Set<string | undefined>();
  for (let seed = 2; seed < POOL; seed++) {
    const like =
      recording && !recording.error && seed % 4 > 0
        ? { recording, share: seed % 4 === 1 ? 1 : 0.4, keepsCounts: seed % 4 < 3 }
        : undefined;
    if (format) variants.add(inputs.written(seed, { size: seed % 8 ? 0 : 0.1, like }, format));
    else if (seed < KNOWN_WRONG.tried)
      variants.add((await inputs.generate(seed, { size: 0 }, signal).catch(unlessFault))?.input);
  }
  return [...variants].filter(
    (input): input is string => input !== undefined && input !== failing && !isLargeInput(input),
  );
}

/** Undefined for an input that a validator rejects, or that the program is too slow for. */
async function resultOn(prober: Prober, input: string): Promise<RunResult | undefined> {
  try {
    const result = await prober.run([input]);
    return wasStopped(result) ? undefined : result;
  } catch (error) {
    if (error instanceof InvalidProbe) return undefined;
    throw error;
  }
}

function firstDifference({
  actualOutput,
  expectedOutput,
}: RunResult): [got: string, wanted: string] | undefined {
  const [got, wanted] = [actualOutput, expectedOutput].map(wordsIn);
  const at = got.findIndex(
    (word, index) =>
      word !== wanted[index] && (Number(word) !== Number(wanted[index]) || !word.includes('.')),
  );
  return got.length === wanted.length && at >= 0 ? [got[at], wanted[at]] : undefined;
}

/** One for each value outside the loops that has room to grow: random inputs in which it has each size. */
function familiesOf({ inputs }: AssignmentParts, format: Format): InputFamily[] {
  const { reads, cases } = shapeOf(format);
  const outer = [...reads].filter(
    ([read, { loops }]) => read !== cases?.count && loops.every((loop) => loop === cases?.loop),
  );
  const counts = outer.filter(([, { role }]) => role !== 'data');
  return (counts.length > 0 ? counts.slice(0, 1) : outer.slice(0, 2)).flatMap(
    ([read, { constraints, role }]) => {
      const lengths = constraints.flatMap((each) =>
        'other' in each && each.isOfLength && each.operator.startsWith('<') ? each.other : [],
      );
      const [least, most] = (
        read.kind === 'integer' ? [read.least, read.most] : [undefined, lengths.at(0)]
      ).map((bound) => (bound?.kind === 'constant' ? Number(bound.value) : NaN));
      const name = read.target?.name;
      if (!name || !(most <= Number.MAX_SAFE_INTEGER)) return [];
      return {
        noun:
          read.kind === 'word' ? 'letter' : { data: 'unit', count: 'item', limit: 'item' }[role],
        phrase: (size) =>
          read.kind === 'word' ? counted(size, 'letter') : `${name} = ${grouped(size)}`,
        variable: read.kind === 'word' ? undefined : name,
        least: least > 1 ? least : 1,
        most,
        isRandom: true,
        bounds: `${read.kind === 'word' ? `The length of ${name}` : name} may be as large as ${grouped(most)}.`,
        at(value) {
          const input = inputs.written(2, { size: 0.9, pin: { read, value } });
          if (input === undefined) throw new Inconclusive();
          return input;
        },
        sizeOf: (input) => (isLargeInput(input) ? most : 0),
      };
    },
  );
}

/** A short input can still ask for much work, by a large number. */
function isLittleWork(input: string): boolean {
  const large = new RegExp(`\\d{${LITTLE_WORK.digits + 1}}`);
  return input.length <= LITTLE_WORK.characters && !large.test(input);
}

function boundOnCases(format: Format): string | undefined {
  const most = shapeOf(format).cases?.count.most;
  return most && `An input may have as many as ${writtenAs(format, most)} cases.`;
}
