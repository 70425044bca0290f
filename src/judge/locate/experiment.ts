// Runs changed copies of a program on the inputs that it fails and passes, and counts what each mends.
import { groupBy, memoize, partition, range, uniqBy } from 'es-toolkit';
import { type TestCase, unlessFault } from '../problem';
import { isFailure, type RunResult } from '../results';
import type { Program, RunOptions } from '../run/program';
import type { JudgedProgram } from '../verdict';
import { type Alternative, hasProbe, instrumented, sitesRunIn } from './instrument';
import { type Change, changed, KINDS } from './changes';
import type { Mutant } from './mutants';
import type { Rebuild } from './rebuilds';
import type { ParsedProgram, Site } from './sites';

/** A changed program may never end, so it gets only so many times what the original takes. */
const TIME = { factor: 3, least: { c: 0.008, java: 0.04, python: 0.02 }, mostOfOriginal: 0.25 };
const OUTPUT_MIB = 0.05;
/** A compiler may report only some errors at a time. From the round `bySite`, an error rules out its whole site. */
const COMPILES = { most: 7, bySite: 4 };
const UNKNOWN_NAME =
  /[‘'](\w+)[’'] (?:undeclared|was not declared)|(?:undefined reference to `|^ +"_)(\w+)/gm;
const MAX_MUTANTS = { c: 3000, java: 1000, python: 4000 };
const MAX_PARTS = 10;
/** A change is given up once it has been wrong on so many inputs. */
const GIVE_UP = { broken: 3, wrong: 10 };
/** So many changes that help, but do not mend the program, are each tried with every other. */
const MAX_FIRST_OF_PAIR = 4;
/** Once a cure is known, less likely changes are tried for only so long. */
const AFTER_CURE_MS = 700;

/** These are offered only for a source that shows signs of them, so they are worth a build even when time is up. */
const ALWAYS_TRIED = ['leftover-line', 'identity'];

/** An input, and what the unchanged program does on it. */
export interface Observation {
  readonly testCase: TestCase;
  /** It may not be a legal input, so it can raise a change's rank, but cannot refute it. */
  readonly isDoubtful: boolean;
  readonly result: RunResult;
  readonly sitesRun: ReadonlySet<Site>;
}

/** The inputs of one kind on which a changed program was run, by what became of each. */
export interface Tally {
  readonly mended: number;
  readonly unmended: number;
  readonly kept: number;
  readonly broken: number;
  /** Those that are unmended or broken. */
  readonly stillFailing: readonly Observation[];
  /** False if it was given up before the last input. */
  readonly isWhole: boolean;
}

export interface Outcome {
  readonly changes: readonly Change[];
  readonly sure: Tally;
  readonly doubtful: Tally;
  /** It is right on every input that is surely legal. */
  readonly isCure: boolean;
}

export interface Conditions {
  readonly lanes: number;
  readonly isConfined: boolean;
  /** By `performance.now`. */
  readonly deadline: number;
  readonly signal: AbortSignal;
}

type Run = (observation: Observation) => Promise<RunResult | undefined>;

export class Experiment {
  readonly observations: Observation[] = [];
  readonly outcomes: Outcome[] = [];
  /** What each mutant does on the first failing input, if it does not mend it. */
  readonly misses = new Map<Mutant, RunResult>();
  private numbers = new Map<Mutant, number>();
  private program: Program | undefined;
  private curedAt = Infinity;

  constructor(
    private readonly judged: JudgedProgram,
    private readonly parsed: ParsedProgram,
    private readonly conditions: Conditions,
  ) {}

  /** Those that are surely legal. */
  get failing(): Observation[] {
    return this.observations.filter(({ result, isDoubtful }) => isFailure(result) && !isDoubtful);
  }

  /** Builds one program that holds all the mutants, less those that do not compile. */
  async build(all: readonly Mutant[]): Promise<boolean> {
    const { parsed, judged } = this;
    const { signal, isConfined } = this.conditions;
    let mutants = all.slice(0, MAX_MUTANTS[parsed.grammar]);
    for (let round = 1; round <= COMPILES.most; round++) {
      // Python's are not built in. Each is given to the server as a text of its own.
      const builtIn = parsed.grammar === 'python' ? [] : mutants;
      const { text, owners } = instrumented(parsed, builtIn);
      this.program = await judged.program.rebuilt(text, signal, {
        isInstrumented: true,
        isConfined,
      });
      this.numbers = new Map(mutants.map((mutant, at) => [mutant, at + 1]));
      if (!this.program.compileError) return true;
      await this.program.remove();
      if (builtIn.length === 0) break;
      const blamed = this.program.linesBlamed.flatMap((line) => owners.get(line) ?? []);
      const keyOf = (each: Alternative): object => (round < COMPILES.bySite ? each : each.site);
      const ruledOut = new Set(blamed.map(keyOf));
      // A compiler names an unknown variable only once, and a linker gives no line.
      const unknown = [...this.program.compilerOutput.matchAll(UNKNOWN_NAME)].map(
        ([, variable, func]) => RegExp(`\\b${variable ?? func}\\b`),
      );
      const rest = mutants.filter(
        (each) =>
          !ruledOut.has(keyOf(each)) &&
          !unknown.some(
            (name) => name.test(each.by) && !name.test(parsed.text.slice(each.from, each.to)),
          ),
      );
      // An error elsewhere is most likely about a value that had to be constant.
      mutants =
        rest.length < mutants.length ? rest : rest.filter(({ site }) => site.kind !== 'value');
      if (round === COMPILES.most - 1) mutants = [];
    }
    return false;
  }

  /** `failure` is what the original did, if it failed. */
  async observe(testCase: TestCase, isDoubtful: boolean, failure?: RunResult): Promise<void> {
    const result = await this.judge(this.program!, testCase, TIME.mostOfOriginal);
    if (!result || result.isUnchecked || (!failure && result.verdict === 'time limit')) return;
    const sitesRun = new Set(sitesRunIn(result.stderr).map((at) => this.parsed.sites[at]));
    // Undefined behaviour may not show in this build. Only a rebuild can then mend it.
    const isRepeated = !failure || isFailure(result);
    this.observations.push({
      testCase,
      isDoubtful,
      result: isRepeated ? result : failure,
      sitesRun: isRepeated ? sitesRun : new Set(),
    });
  }

  /** Each by itself, on the first failing input. Those that mend it go on to the others. */
  async tryMutants(): Promise<void> {
    const target = this.failing.find(({ sitesRun }) => sitesRun.size > 0);
    if (target) await this.tryWith([], target, 0.6);
  }

  /** For one slip that is made in two conditions, as when a loop is copied. Neither change need help by itself. */
  async tryTwins(): Promise<void> {
    const inConditions = [...this.numbers.keys()].filter(({ site }) => site.kind === 'condition');
    const alike = groupBy(
      inConditions,
      ({ from, to, by }) => `${this.parsed.text.slice(from, to)} ${by}`,
    );
    // The failing input may come to the second only once the first is changed.
    const twins = Object.values(alike).flatMap((group) =>
      group
        .filter((first) => this.misses.has(first))
        .flatMap((first) =>
          group.filter(({ from }) => from >= first.site.to).map((second) => [first, second]),
        ),
    );
    const target = this.failing.find(({ sitesRun }) => sitesRun.size > 0);
    if (target && this.curedAt === Infinity) await this.tryEach(twins, target, 0.3);
  }

  /** For a program with two faults. `helpful` are mutants that bring it nearer to the answers, the best first. */
  async tryPairs(helpful: readonly Mutant[]): Promise<void> {
    for (const first of uniqBy(helpful, ({ site }) => site).slice(0, MAX_FIRST_OF_PAIR)) {
      if (this.curedAt < Infinity) return;
      const alone = this.outcomes.find(
        ({ changes }) => changes.length === 1 && changes[0] === first,
      );
      await this.tryWith([first], alone?.sure.stillFailing[0] ?? this.failing[0], 0.5);
    }
  }

  async tryRebuilds(rebuilds: readonly Rebuild[]): Promise<void> {
    const { signal, isConfined } = this.conditions;
    const cure = async (
      changes: readonly Change[],
      support: readonly Change[] = [],
    ): Promise<Outcome | undefined> => {
      const text = changed(this.parsed.text, [...changes, ...support]);
      const program = await this.judged.program.rebuilt(text, signal, { isConfined });
      try {
        const run: Run = ({ testCase }) => this.judge(program, testCase, TIME.mostOfOriginal);
        if (program.compileError || !passes(await run(this.failing[0]))) return undefined;
        const outcome = await this.evaluate(changes, run);
        return outcome.isCure ? outcome : undefined;
      } finally {
        await program.remove();
      }
    };
    const attempt = async ({ changes, support, isDivisible }: Rebuild): Promise<void> => {
      const whole = await cure(changes, support);
      const parts: Outcome[] = [];
      if (whole && isDivisible && changes.length > 1)
        await this.inLanes(changes.slice(0, MAX_PARTS), 1, async (part) =>
          parts.push(...[await cure([part])].filter((each) => each !== undefined)),
        );
      if (whole) this.outcomes.push(...(parts.length > 0 ? parts : [whole]));
    };
    const [always, others] = partition(rebuilds, ({ changes }) =>
      ALWAYS_TRIED.includes(changes[0].kind),
    );
    for (const rebuild of always) await attempt(rebuild);
    await this.inLanes(others, 0.7, attempt);
  }

  async close(): Promise<void> {
    await this.program?.remove();
  }

  /** Stops early once it has used this `share` of the time that is left. */
  async inLanes<Item>(
    items: readonly Item[],
    share: number,
    work: (item: Item) => Promise<unknown>,
  ): Promise<void> {
    const end = performance.now() + share * (this.conditions.deadline - performance.now());
    let next = 0;
    const lane = async (): Promise<void> => {
      while (next < items.length && performance.now() < end) await work(items[next++]);
    };
    for (const ended of await Promise.allSettled(range(this.conditions.lanes).map(lane)))
      if (ended.status === 'rejected') throw ended.reason;
  }

  /** Adds each mutant in turn to some others, if `target` reaches it. */
  private async tryWith(
    others: readonly Mutant[],
    target: Observation,
    share: number,
  ): Promise<void> {
    const probed =
      others.length > 0 && this.parsed.grammar !== 'python' && (await this.runWith(others, target));
    const sitesRun = new Set([
      ...target.sitesRun,
      ...sitesRunIn(probed ? probed.stderr : '').map((at) => this.parsed.sites[at]),
    ]);
    const candidates = [...this.numbers.keys()].filter(
      (each) => this.reaches({ sitesRun }, each) && !others.some(({ site }) => site === each.site),
    );
    // Time may run out, so the sites that passing inputs seldom reach come sooner.
    const passing = this.observations.filter(({ result }) => !isFailure(result));
    const shareOfPassing = memoize(
      (site: Site) =>
        passing.filter((each) => each.sitesRun.has(site)).length / (1 + passing.length),
    );
    const delayOf = ({ kind, site }: Mutant): number =>
      shareOfPassing(site) / 2 - KINDS[kind].likelihood;
    candidates.sort((a, b) => delayOf(a) - delayOf(b));
    await this.tryEach(
      candidates.map((mutant) => [...others, mutant]),
      target,
      share,
    );
  }

  private reaches({ sitesRun }: Pick<Observation, 'sitesRun'>, { site }: Mutant): boolean {
    return sitesRun.has(site) || !hasProbe(site, this.parsed);
  }

  /** Runs each set of mutants on `target` and, if it mends that, on the other inputs. */
  private async tryEach(
    sets: readonly (readonly Mutant[])[],
    target: Observation,
    share: number,
  ): Promise<void> {
    await this.inLanes(sets, share, async (mutants) => {
      if (performance.now() > this.curedAt + AFTER_CURE_MS) return;
      const isAlone = mutants.length === 1;
      const result = await this.runWith(mutants, target);
      if (result && isAlone && isFailure(result)) this.misses.set(mutants[0], result);
      if (!passes(result)) return;
      // An input that reaches no change goes as it did before, and is not run.
      const outcome = await this.evaluate(mutants, async (each) =>
        each.sitesRun.size === 0 || mutants.some((one) => this.reaches(each, one))
          ? this.runWith(mutants, each)
          : each.result,
      );
      if (outcome.isCure || isAlone) this.outcomes.push(outcome);
    });
  }

  private runWith(
    mutants: readonly Mutant[],
    { testCase, result }: Observation,
  ): Promise<RunResult | undefined> {
    const { parsed, program } = this;
    const file =
      parsed.grammar === 'python'
        ? { name: program!.fileName, text: changed(parsed.text, mutants) }
        : { name: 'mutants', text: mutants.map((each) => this.numbers.get(each)).join(' ') };
    const usual = result.verdict === 'time limit' ? 0 : TIME.factor * result.seconds;
    return this.judge(program!, testCase, Math.max(TIME.least[parsed.grammar], usual), {
      files: [file],
    });
  }

  private async evaluate(changes: readonly Change[], run: Run): Promise<Outcome> {
    const [doubted, certain] = partition(this.observations, ({ isDoubtful }) => isDoubtful);
    const sure = await this.tally(certain, run);
    const { broken, mended, unmended, stillFailing } = sure;
    // Under a guessed format, even an input that is like the tests may break a promise.
    const isExcused =
      this.judged.problem.isGuessed &&
      sure.isWhole &&
      unmended <= mended &&
      stillFailing.every(({ testCase }) => testCase.answer === undefined);
    const isCure = broken === 0 && (unmended === 0 || Boolean(isExcused));
    if (isCure) this.curedAt = Math.min(this.curedAt, performance.now());
    const doubtful = await this.tally(isCure ? doubted : [], run, this.conditions.deadline);
    return { changes, sure, doubtful, isCure };
  }

  private async tally(
    observations: readonly Observation[],
    run: Run,
    deadline = Infinity,
  ): Promise<Tally> {
    const tally = { mended: 0, unmended: 0, kept: 0, broken: 0 };
    const stillFailing: Observation[] = [];
    for (const observation of observations) {
      const isHopeless =
        tally.broken >= GIVE_UP.broken ||
        stillFailing.length >= Math.max(GIVE_UP.wrong, tally.mended);
      if (isHopeless || performance.now() > deadline)
        return { ...tally, stillFailing, isWhole: false };
      const hasFailed = isFailure(observation.result);
      if (passes(await run(observation))) {
        tally[hasFailed ? 'mended' : 'kept']++;
      } else {
        tally[hasFailed ? 'unmended' : 'broken']++;
        stillFailing.push(observation);
      }
    }
    return { ...tally, stillFailing, isWhole: true };
  }

  private judge(
    program: Program,
    testCase: TestCase,
    seconds: number,
    options?: RunOptions,
  ): Promise<RunResult | undefined> {
    const limits = { seconds, outputMiB: OUTPUT_MIB };
    return this.judged
      .with({ program })
      .judge(testCase, { ...options, limits, isFast: true })
      .catch(unlessFault);
  }
}

function passes(result: RunResult | undefined): boolean {
  return result !== undefined && !isFailure(result);
}
