// Presents a built-in problem to the judge, which sees every input as text.
import { LRUCache } from 'lru-cache';
import { version } from '../../../../package.json';
import { times } from '../../../base/lists';
import { leastBytes } from '../../../base/output';
import { DEFAULT_SEED, type Preset, Random } from '../../../base/random';
import type { Diagnostic } from '../../../base/text/diagnostics';
import { counted, grouped } from '../../../base/text/words';
import { finish, inSlices } from '../../../base/work';
import { type Limits, MIB } from '../../../judge/limits';
import type {
  Candidate,
  Chunks,
  Generated,
  Hypotheses,
  InputFamily,
  JudgeProblem,
  Prober,
  ReadInput,
  Test,
  TestCase,
  TestRules,
} from '../../../judge/problem';
import type { Check, Interpretation } from '../../../judge/results';
import { Analysis } from '../../../language/analysis';
import { validate } from '../../../language/validate';
import { checkOutput } from './checker';
import type { Judging, SuiteTest } from './judging';

const MAX_CASES_DESCRIBED = 3;
/** A class is marked on a few dozen inputs, and each should be solved only once. */
const SOLVED_KEPT = { max: 200, maxSize: 1 << 25 };
const PARSED_KEPT = 10_000;
/** These run last, as a failure should not wait for a slow program to spend its limit on a mere warning. */
const RULES = {
  lenient: { turn: 1, onTimeLimit: 'warn' },
  densest: { turn: 2, onTimeLimit: 'warn and skip the rest' },
} satisfies Record<string, TestRules>;

export function presetInput(judging: Judging, preset: Preset, seed: number): string {
  if (preset === 'sample') return judging.problem.sample;
  return judging.write(judging.presets[preset](new Random(seed)));
}

/** The tests that `generate --suite` writes, in its order. Listing them generates nothing. */
export function suiteOf(
  { problem, suite }: Judging,
  skippedGroups: readonly string[] = [],
): SuiteTest[] {
  const sample = { name: 'sample', generate: () => casesOf(new Analysis(problem, problem.sample)) };
  return [sample, ...suite.filter(({ isHard }) => !skippedGroups.includes(groupOf(isHard)))];
}

export function groupOf(isHard: boolean | undefined): 'easy' | 'hard' {
  return isHard ? 'hard' : 'easy';
}

export function testInput(judging: Judging, test: SuiteTest, seed = DEFAULT_SEED): string {
  return judging.write(test.generate(new Random(seed)));
}

export function casesOf<Case>(input: Analysis<Case>): Case[] {
  return times(input.cases.length, (index) => input.caseAt(index));
}

export class BuiltInProblem<Case> implements JudgeProblem {
  readonly id: string;
  readonly title: string;
  readonly extension: string;
  readonly fingerprint: string;
  readonly takesOneFile = true;
  readonly cases: JudgeProblem['cases'];
  readonly hypotheses: Hypotheses;
  private readonly solved = new LRUCache<string, Analysis<Case>>({
    ...SOLVED_KEPT,
    sizeCalculation: (_, input) => input.length + 1,
  });
  /** Lets an experiment have back the very case that it wrote, without reading it again. */
  private readonly parsed = new LRUCache<string, { oneCase: Case }>({ max: PARSED_KEPT });
  private suite: { seed: number; tests: readonly Test[] } | undefined;
  private seededTests: SuiteTest[] | undefined;

  constructor(private readonly judging: Judging<Case>) {
    const { id, title, holdsManyCases } = judging.problem;
    this.id = this.extension = id;
    this.title = title;
    this.fingerprint = `${id} ${version}`;
    this.cases = {
      split: (input) => casesOf(this.solve(input)).map(this.write),
      // After its first line, an input of one case is that case's part of any input.
      join: (cases) =>
        holdsManyCases
          ? `${cases.length}\n${cases.map((text) => text.slice('1\n'.length)).join('')}`
          : cases[0],
    };
    this.hypotheses = this.onText(judging.hypotheses);
  }

  tests(seed = DEFAULT_SEED): readonly Test[] {
    if (this.suite?.seed !== seed) this.suite = { seed, tests: this.testsFrom(seed) };
    return this.suite.tests;
  }

  private testsFrom(seed: number): Test[] {
    const { judging } = this;
    const { densest = [] } = judging;
    const turnOf = (test: SuiteTest): number =>
      Number(!!test.isHard) + Number(!!test.slownessOnlyWarns);
    return [...suiteOf(judging).toSorted((a, b) => turnOf(a) - turnOf(b)), ...densest].map(
      (test) => {
        let input: string | undefined;
        return {
          name: test.name,
          group: groupOf(test.isHard),
          isLarge: test.isHard,
          rules: test.slownessOnlyWarns
            ? RULES[densest.some((each) => each === test) ? 'densest' : 'lenient']
            : undefined,
          load: async () => ({ input: (input ??= testInput(judging, test, seed)) }),
        };
      },
    );
  }

  async validate(bytes: Uint8Array): Promise<readonly Diagnostic[]> {
    return validate(this.judging.problem, bytes).violations;
  }

  async read(text: string, signal: AbortSignal): Promise<ReadInput> {
    const { problem, write } = this.judging;
    const analysis = await inSlices(Analysis.reading(problem, text), { signal });
    const { diagnostics } = analysis;
    if (analysis.errors > 0 || analysis.cases.length === 0) return { diagnostics };
    const cases = casesOf(analysis);
    // Stepwise reads many forms of an input; a program need only read the assignment's.
    const input = write(cases);
    this.solved.set(input, analysis);
    return { input, diagnostics };
  }

  /** A file that `generate --suite` wrote is treated as the test that it was written from. */
  classify(input: string, fileName: string): Pick<Test, 'group' | 'rules'> {
    const { isHard } = this.judging;
    const isLenient = this.tests().some(
      ({ name, rules }) => rules && fileName.includes(`-hard-${name}.`),
    );
    return {
      group: groupOf(
        /(^|-)hard-/i.test(fileName) || (isHard && casesOf(this.solve(input)).some(isHard)),
      ),
      rules: isLenient ? RULES.lenient : undefined,
    };
  }

  reasonToSkip(input: string, { outputMiB }: Limits, mustBeFair: boolean): string | undefined {
    const { problem, unfairness } = this.judging;
    const solved = this.solve(input);
    const output = solved.output();
    if (output.lines === 0n) return 'It has no cases.';
    if (leastBytes(output, output.lines, 'lf') > outputMiB * MIB)
      return `Its ${counted(output.lines, output.noun)} cannot fit in the output limit.`;
    if (!mustBeFair) return undefined;
    const reason =
      validate(problem, new TextEncoder().encode(input)).violations.at(0)?.message ??
      (unfairness && casesOf(solved).map(unfairness).find(Boolean));
    return reason && `It is not a fair test. ${reason}`;
  }

  async answer(input: string): Promise<Chunks> {
    return this.solve(input).output().chunks('lf');
  }

  check({ input }: TestCase, output: Chunks): Promise<Check> {
    return checkOutput(this.judging.checker(this.solve(input)), output);
  }

  /** One of the suite's random tests. They have sizes of their own. */
  async generate(seed: number): Promise<Generated> {
    const { judging } = this;
    this.seededTests ??= suiteOf(judging).filter(
      (test) =>
        !test.slownessOnlyWarns && testInput(judging, test, 1) !== testInput(judging, test, 2),
    );
    const test = this.seededTests[seed % this.seededTests.length];
    return {
      name: `${test.name} (seed ${seed})`,
      input: testInput(judging, test, seed),
      group: groupOf(test.isHard),
    };
  }

  *shrinkCandidates(input: string): Generator<Candidate> {
    for (const simpler of this.judging.simpler(this.parse(input))) yield () => this.write(simpler);
  }

  inputInWords(input: string, isLarge: boolean): string {
    const { words } = this.judging;
    const cases = casesOf(this.solve(input));
    if (cases.length === 1)
      return isLarge ? `${words.summary(cases[0])}.` : words.labelled(cases[0]).join('\n');
    const shown = isLarge ? cases.slice(0, MAX_CASES_DESCRIBED) : cases;
    const lines = shown.flatMap((oneCase, at) =>
      isLarge
        ? `Case ${at + 1}: ${words.summary(oneCase)}.`
        : [`Case ${at + 1}`, ...words.labelled(oneCase).map((line) => `  ${line}`)],
    );
    if (shown.length < cases.length)
      lines.push(`And ${counted(cases.length - shown.length, 'more case')}.`);
    return lines.join('\n');
  }

  solutionInWords(input: string, index: number): string {
    const solved = this.solve(input);
    const heading = solved.cases.length > 1 ? [`In case ${grouped(index + 1)}:`] : [];
    return [...heading, ...this.judging.words.solution(solved.caseAt(index))].join('\n');
  }

  figureOf(input: string, index: number): Interpretation | undefined {
    const solved = this.solve(input);
    return this.judging.figure?.(solved.caseAt(Math.min(index, solved.cases.length - 1)));
  }

  private solve(input: string): Analysis<Case> {
    const analysis = this.solved.get(input) ?? new Analysis(this.judging.problem, input);
    this.solved.set(input, analysis);
    return analysis;
  }

  private readonly write = (oneCase: Case): string => {
    const text = this.judging.write([oneCase]);
    this.parsed.set(text, { oneCase });
    return text;
  };

  private readonly parse = (text: string): Case =>
    (this.parsed.get(text) ?? { oneCase: this.solve(text).caseAt(0) }).oneCase;

  private onText(own: Hypotheses<Case>): Hypotheses {
    const { write, parse, judging } = this;
    const { trivial, probes } = own;
    const family = (each: InputFamily<Case>): InputFamily => ({
      ...each,
      at: (size) => write(each.at(size)),
      sizeOf: (text) => each.sizeOf(parse(text)),
    });
    const proberOfCases = (prober: Prober): Prober<Case> => ({
      signal: prober.signal,
      run: (cases) => prober.run(cases.map(write)),
      async ask(cases) {
        const texts = cases.map(write);
        const answers = new Map(
          (await prober.ask(texts)).map(({ probe, answer }) => [probe, answer]),
        );
        return cases.flatMap((probe, at) => {
          const answer = answers.get(texts[at]);
          return answer === undefined ? [] : { probe, answer };
        });
      },
    });
    return {
      trivial: trivial === undefined ? undefined : write(trivial),
      isSmall: (text) => own.isSmall(parse(text)),
      probes: probes && (() => probes().map(write)),
      rightAnswer: (text) => finish(judging.problem.solve(parse(text)).answer()),
      experiments: own.experiments.map(
        (experiment) => (prober, failure) =>
          experiment(proberOfCases(prober), { ...failure, failing: parse(failure.failing) }),
      ),
      loopTriggerIn(text) {
        const trigger = own.loopTriggerIn?.(parse(text));
        return trigger && { ...trigger, controls: trigger.controls.map(write) };
      },
      sizeFamilies: own.sizeFamilies.map(family),
      timeFamilies: own.timeFamilies.map(family),
      bounds: own.bounds,
    };
  }
}
