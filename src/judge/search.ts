// The search for a failing input. Several strategies make inputs, each with its own share of the time.
import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { minBy, range, uniq } from 'es-toolkit';
import { LARGEST_SEED } from '../base/random';
import { withoutComments } from './run/languages/files';
import type { Failure } from './explain';
import { linesRun, type ProbedProgram, sitesRunIn } from './locate/instrument';
import {
  type Generated,
  type JudgeProblem,
  ProblemFault,
  type TestCase,
  UnsoundAnswer,
} from './problem';
import { isFailure, type RunResult, type SearchReach } from './results';
import type { JudgedProgram } from './verdict';

interface Strategy {
  /** `every` goes through all the tiniest inputs, and `varied` changes one that did something new. */
  readonly kind: 'random' | 'modest' | 'every' | 'varied';
  readonly size: number;
  readonly share: number;
}

const STRATEGIES: readonly Strategy[] = [
  { kind: 'random', size: 0, share: 1.5 },
  { kind: 'every', size: 0, share: 1 },
  { kind: 'modest', size: 0, share: 0.75 },
  { kind: 'modest', size: 0.1, share: 0.75 },
  { kind: 'random', size: 0.1, share: 1 },
  { kind: 'random', size: 0.2, share: 0.75 },
  { kind: 'random', size: 0.3, share: 0.5 },
  { kind: 'varied', size: 0.1, share: 2 },
  { kind: 'random', size: 0.4, share: 0.4 },
  { kind: 'random', size: 0.5, share: 0.3 },
  { kind: 'random', size: 0.6, share: 0.3 },
  { kind: 'random', size: 0.8, share: 0.2 },
  { kind: 'random', size: 1, share: 1 },
];
/** Inputs from this size on are slow to make and to run, so only one is under way at a time. */
const COSTLY_SIZE = 0.5;
/** A strategy starts with so many seconds spent for each unit of its size, so that small faults are found first. */
const HEAD_START = 0.3;
/** A strategy ends after so many turns in a row that gave nothing new. */
const MAX_BARREN = 300;
/** An input that the reference cannot answer is worth less, so its time counts so many times over. */
const UNCHECKED_COST = 3;
const FAST = { seconds: 1, characters: 20_000 };
/** After so many failures that an ordinary run does not repeat, that way of running is given up. */
const MAX_UNCONFIRMED = 20;
const CORPUS = { characters: 2000, ofEachKind: 8, kinds: 500 };
const MAX_CONSTANTS = 30;
const PROGRESS_MS = 100;

/** What a search needs of the session that it is part of. */
export interface SearchSubject {
  readonly problem: JudgeProblem;
  readonly judged: JudgedProgram;
  /** It is built while the search is under way, and then tells which inputs reach new code. */
  readonly probed: Promise<ProbedProgram | undefined>;
  /** Small tests that the program has passed. */
  readonly tests: readonly TestCase[];
  isWanted(generated: Generated): boolean;
  /** An ordinary run. Undefined if its result is not to be held against the program. */
  judge(testCase: TestCase, signal: AbortSignal): Promise<RunResult | undefined>;
  onPass(testCase: TestCase, result: RunResult): void;
  onFault(fault: ProblemFault): void;
}

interface Tally extends Strategy {
  seconds: number;
  turns: number;
  barren: number;
}

export class Search {
  passed = 0;
  unchecked = 0;
  failure: Failure | undefined;
  /** The first failure on an input that may not be allowed. The search goes on for a surer one. */
  doubted: Failure | undefined;
  private readonly tallies: Tally[] = STRATEGIES.map((each) => ({
    ...each,
    seconds: HEAD_START * each.size * each.share,
    turns: 0,
    barren: 0,
  }));
  private readonly seen = new Set<string>();
  /** Inputs worth varying, by what was new in them: a site that they reached, or a kind of answer. */
  private readonly corpus = new Map<number | string, string[]>();
  private readonly sitesRun = new Set<number>();
  private readonly constants: readonly bigint[];
  private readonly words = { fewest: Infinity, most: 0 };
  private probed: ProbedProgram | undefined;
  private traced = 0;
  private unconfirmed = 0;
  private nextSeed = 1;
  private isCostlyUnderWay = false;
  private isWarm = false;

  constructor(private readonly subject: SearchSubject) {
    this.constants = constantsIn(subject.judged.source);
  }

  get reach(): SearchReach | undefined {
    const { probed, words, traced } = this;
    if (this.passed === 0) return undefined;
    const unreached =
      probed && traced > 0
        ? linesRun(
            probed,
            [...this.sitesRun].map((at) => probed.sites[at]),
          ).notRun
        : [];
    return { fewestWords: words.fewest, mostWords: words.most, traced, unreached };
  }

  /** A search of a set length starts from the same seeds. One of `Infinity` seconds takes fresh ones. */
  async run(
    seconds: number,
    cores: number,
    outer: AbortSignal,
    progress: () => void,
  ): Promise<void> {
    if (seconds === Infinity) this.nextSeed = randomInt((LARGEST_SEED / 2) >>> 0);
    const over = new AbortController();
    const signal = AbortSignal.any([outer, over.signal]);
    // The time starts once the reference is built and has answered, which on a slow machine could take it all.
    let deadline = Infinity;
    const lane = async (): Promise<void> => {
      for (let tally; performance.now() < deadline && (tally = this.nextStrategy());) {
        await this.takeTurn(tally, signal);
        if (this.isWarm) deadline = Math.min(deadline, performance.now() + 1000 * seconds);
        if (this.failure) over.abort();
        signal.throwIfAborted();
      }
    };
    const endLanes = (error: unknown): void => {
      if (over.signal.aborted && !outer.aborted) return;
      over.abort();
      if (!(error instanceof ProblemFault)) throw error;
      this.subject.onFault(error);
    };
    const ticker = setInterval(progress, PROGRESS_MS);
    // With more lanes than cores, the next inputs are made while others are being run.
    const lanes = range(cores > 1 ? 2 * cores : 1).map(() => lane().catch(endLanes));
    this.adoptProbes(signal).catch(() => undefined);
    const endings = await Promise.allSettled(lanes);
    clearInterval(ticker);
    over.abort();
    for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
  }

  private async adoptProbes(signal: AbortSignal): Promise<void> {
    const probed = await this.subject.probed;
    if (!probed) return;
    const judged = this.subject.judged.with({ program: probed.program, signal });
    for (const test of this.subject.tests)
      for (const site of sitesRunIn((await judged.judge(test, { isFast: true })).stderr))
        this.sitesRun.add(site);
    this.probed = probed;
  }

  private nextStrategy(): Tally | undefined {
    const isOpen = ({ barren, size }: Tally): boolean =>
      barren < MAX_BARREN && !(size >= COSTLY_SIZE && this.isCostlyUnderWay);
    return minBy(this.tallies.filter(isOpen), ({ seconds, share }) => seconds / share);
  }

  private async takeTurn(tally: Tally, signal: AbortSignal): Promise<void> {
    const start = performance.now();
    const { isWarm } = this;
    const isCostly = tally.size >= COSTLY_SIZE;
    this.isCostlyUnderWay ||= isCostly;
    // Other lanes should not all choose this strategy while its first turn is under way.
    tally.seconds += 1e-4;
    const generated = await this.newInput(tally, signal);
    tally.barren = generated ? 0 : tally.barren + 1;
    // A cancellation must be heard even if no seed gives anything to run.
    const result = generated
      ? await this.attempt(generated, signal)
      : await setImmediate(undefined);
    const cost =
      result?.isUnchecked && this.subject.problem.answer && tally.size < 1 ? UNCHECKED_COST : 1;
    // The first turns wait for builds and servers, which is no cost of their strategy.
    if (isWarm) tally.seconds += (cost * (performance.now() - start)) / 1000;
    if (isCostly) this.isCostlyUnderWay = false;
    this.isWarm ||= generated !== undefined;
  }

  private async newInput(tally: Tally, signal: AbortSignal): Promise<Generated | undefined> {
    const { kind, size } = tally;
    const turn = tally.turns++;
    const kinds = kind === 'varied' ? [...this.corpus.values()] : [];
    const alike = kinds.at(turn % kinds.length);
    const generated = await this.subject.problem.generate?.(this.nextSeed++, size, signal, {
      constants: this.constants,
      isModest: kind === 'modest',
      rank: kind === 'every' ? turn : undefined,
      like: alike?.[Math.floor(turn / kinds.length) % alike.length],
    });
    if (!generated || !this.subject.isWanted(generated)) return undefined;
    const { input } = generated;
    if (input.length > CORPUS.characters) return generated;
    return this.seen.size < this.seen.add(input).size ? generated : undefined;
  }

  private async attempt(testCase: Generated, signal: AbortSignal): Promise<RunResult | undefined> {
    const { subject } = this;
    const { problem } = subject;
    const { input, name, isPrivate } = testCase;
    try {
      const fast = await this.runFast(testCase, signal);
      const first = fast ?? (await subject.judge(testCase, signal));
      if (!first || !isFailure(first)) return first && this.pass(testCase, first);
      const isDoubted = problem.doubtAbout?.(input) !== undefined;
      if (isDoubted && this.doubted) return first;
      await problem.crossCheck?.(input, signal, first);
      const result =
        fast || first.seconds < FAST.seconds ? await subject.judge(testCase, signal) : first;
      if (!result || !isFailure(result)) {
        this.unconfirmed += Number(fast?.verdict !== 'time limit');
        return result && this.pass(testCase, result);
      }
      this[isDoubted ? 'doubted' : 'failure'] ??= {
        test: name,
        testCase,
        result,
        isPrivate,
        isGenerated: true,
      };
      return result;
    } catch (error) {
      // A reference that fails on a doubted input shows only that the input is not allowed.
      if (error instanceof ProblemFault && problem.doubtAbout?.(input) !== undefined)
        return undefined;
      if (!(error instanceof UnsoundAnswer)) throw error;
      subject.onFault(error);
      return undefined;
    }
  }

  /** Undefined where only an ordinary run will do. */
  private async runFast(testCase: TestCase, signal: AbortSignal): Promise<RunResult | undefined> {
    const { judged } = this.subject;
    const { input } = testCase;
    if (input.length > FAST.characters || this.unconfirmed >= 2 * MAX_UNCONFIRMED) return undefined;
    const program = this.unconfirmed < MAX_UNCONFIRMED ? this.probed?.program : undefined;
    const limits = { seconds: Math.min(FAST.seconds, judged.limits.seconds) };
    const result = await judged.with({ program, signal }).judge(testCase, { isFast: true, limits });
    if (!program) return result;
    this.traced++;
    for (const site of sitesRunIn(result.stderr))
      if (this.sitesRun.size < this.sitesRun.add(site).size) this.keep(site, testCase);
    return result;
  }

  private pass(testCase: Generated, result: RunResult): RunResult {
    const words = wordCount(testCase.input);
    this.passed++;
    this.unchecked += Number(Boolean(result.isUnchecked));
    this.words.fewest = Math.min(this.words.fewest, words);
    this.words.most = Math.max(this.words.most, words);
    if (!result.isUnchecked) this.keep(kindOfAnswer(result.actualOutput), testCase);
    this.subject.onPass(testCase, result);
    return result;
  }

  /** The newest are kept, so that changes build on one another. */
  private keep(
    novelty: number | string,
    { input, isPrivate }: TestCase & { isPrivate?: boolean },
  ): void {
    const known = this.corpus.get(novelty);
    if (
      isPrivate ||
      input.length > CORPUS.characters ||
      (!known && this.corpus.size >= CORPUS.kinds)
    )
      return;
    this.corpus.set(novelty, [...(known ?? []), input].slice(-CORPUS.ofEachKind));
  }
}

/** "Yes" and "No" are two kinds. Numbers are of one kind if they have the same sign and length. */
function kindOfAnswer(output: string): string {
  const start = output.slice(0, 60).split(/\s+/, 2).join(' ');
  return start
    .replace(/\d+/g, (digits) => (digits === '0' ? '0' : `#${Math.min(digits.length, 11)}`))
    .slice(0, 12);
}

function wordCount(text: string): number {
  let words = 0;
  for (let at = 0; at < text.length; at++)
    if (text.charCodeAt(at) > 32 && !(text.charCodeAt(at - 1) > 32)) words++;
  return words;
}

/** The whole numbers that a source names, such as 55000, 1e9, 10**5 and 1 << 20. A fault often lies beside one. */
export function constantsIn(source: string): bigint[] {
  const numbers = withoutComments(source).matchAll(
    /(?<![\w.])(\d[\d_']{0,24})(?:(e)\+?(\d\d?)|\s*(\*\*|<<)\s*(\d\d?)\b)?/gi,
  );
  const values = Array.from(numbers, ([, digits, e, exponent, operator, power]) => {
    const value = BigInt(digits.replace(/\D/g, ''));
    if (e) return value * 10n ** BigInt(exponent);
    if (operator) return operator === '**' ? value ** BigInt(power) : value << BigInt(power);
    return value;
  });
  return uniq(values.filter((value) => value > 2n)).slice(0, MAX_CONSTANTS);
}
