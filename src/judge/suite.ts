import { createReadStream, existsSync } from 'node:fs';
import path from 'node:path';
import { Analysis } from '../language/analysis';
import { checkOutput } from '../language/check-output';
import { casesOf, suiteOf, testInput } from '../language/generate';
import { validate } from '../language/validate';
import type { Judging, SuiteTest } from '../problems/common/judging/judging';
import { leastBytes } from '../base/output';
import { UserError } from '../base/user-error';
import { decode } from '../base/text/source';
import { LineIndex } from '../base/text/lines';
import { counted } from '../base/text/words';
import { inSlices } from '../base/work';
import { readInput } from '../base/node/files';
import { judgingOf } from '../problems/judging-registry';
import type { Limits } from './options';
import type { Group, TestRequest } from './report';
import type { Task } from './task';
import type { Warning } from './warning';

/** As `generate --suite` names the files of the hard data. */
const HARD_FILE = /(^|-)hard-/i;

/** An input in the assignment's strict format, and its answers. */
export interface TestInput {
  readonly text: string;
  readonly solved: Analysis;
  readonly warning?: Warning;
}

/** What is known of a test without making its input. */
export interface TestTraits {
  readonly group: Group;
  readonly isDensest: boolean;
  readonly slownessOnlyWarns: boolean;
}

/** The tests of one problem. It makes and solves each once, for any number of programs. */
export class Suite {
  readonly judging: Judging;
  private readonly inputs = new WeakMap<TestRequest, Promise<TestInput>>();

  constructor(problem: string) {
    this.judging = judgingOf(problem);
  }

  /** In the order in which they run. */
  builtIn({ easyOnly }: Pick<Task, 'easyOnly'>, seed?: number): TestRequest[] {
    const { judging } = this;
    const tests = suiteOf(judging, easyOnly).toSorted(
      (a, b) => Number(!!a.isHard) - Number(!!b.isHard),
    );
    const densest = easyOnly ? [] : (judging.densest ?? []);
    return this.inTurn(
      [...tests, ...densest].map(({ name }) => ({ kind: 'built-in', name, seed })),
    );
  }

  /** A failure should not wait for tests on which a slow program spends its limit for a mere warning. */
  inTurn(tests: readonly TestRequest[]): TestRequest[] {
    const turnOf = (test: TestRequest): number => {
      const { slownessOnlyWarns, isDensest } = this.traitsOf(test);
      return Number(slownessOnlyWarns) + Number(isDensest);
    };
    return tests.toSorted((a, b) => turnOf(a) - turnOf(b));
  }

  /** The names of the suite's tests that another seed changes. */
  seeded({ easyOnly }: Pick<Task, 'easyOnly'>): string[] {
    const { judging } = this;
    return suiteOf(judging, easyOnly)
      .filter((test) => !test.slownessOnlyWarns)
      .filter((test) => testInput(judging, test, 1) !== testInput(judging, test, 2))
      .map(({ name }) => name);
  }

  traitsOf(test: TestRequest): TestTraits {
    if (test.kind !== 'built-in') {
      const isHard = test.file !== undefined && HARD_FILE.test(test.name);
      // A file that `generate --suite` wrote is as lenient as the test that it was written from.
      const slownessOnlyWarns = this.judging.suite.some(
        ({ name, slownessOnlyWarns }) => slownessOnlyWarns && test.name.includes(`-hard-${name}.`),
      );
      return { group: isHard ? 'hard' : 'easy', isDensest: false, slownessOnlyWarns };
    }
    const known = this.named(test.name);
    const isDensest = this.judging.densest?.some((each) => each === known) ?? false;
    return {
      group: isDensest || known?.isHard ? 'hard' : 'easy',
      isDensest,
      slownessOnlyWarns: isDensest || (known?.slownessOnlyWarns ?? false),
    };
  }

  /** Remembered for as long as `test` itself is kept. A refusal says why it should be skipped. */
  async inputOf(test: TestRequest, limits: Limits, signal: AbortSignal): Promise<TestInput> {
    let made = this.inputs.get(test);
    // The session that began to make it may have been cancelled.
    if (!made || !(await made.then(Boolean, () => false))) made = this.make(test, signal);
    this.inputs.set(test, made);
    const input = await made;
    if (test.kind !== 'built-in') refuseIfOverLimit(input.solved, limits);
    const unfairness = test.kind === 'found' && this.unfairnessOf(input);
    if (unfairness) throw new UserError(`It is not a fair test. ${unfairness}`);
    return input;
  }

  private named(name: string): SuiteTest | undefined {
    return [...suiteOf(this.judging), ...(this.judging.densest ?? [])].find(
      (test) => test.name === name,
    );
  }

  private async make(test: TestRequest, signal: AbortSignal): Promise<TestInput> {
    const { judging } = this;
    if (test.kind === 'built-in') {
      const known = this.named(test.name);
      if (!known) throw new UserError(`The suite has no test named ${test.name}.`);
      const text = testInput(judging, known, test.seed);
      return { text, solved: new Analysis(judging.problem, text) };
    }
    const written = await (test.kind === 'given' ? textOf(test.text) : readText(test.file));
    const solved = await readWithoutErrors(judging, written, signal);
    if (solved.cases.length === 0) throw new UserError('It has no cases.');
    // Stepwise reads many forms of an input; a program need only read the assignment's.
    const text = judging.write(casesOf(solved));
    return {
      text,
      solved,
      warning: test.file === undefined ? undefined : await this.disagreement(test.file, solved),
    };
  }

  private unfairnessOf({ text, solved }: TestInput): string | undefined {
    const { judging } = this;
    const { violations } = validate(judging.problem, Buffer.from(text));
    return (
      violations.at(0)?.message ??
      casesOf(solved)
        .map((found) => judging.unfairness?.(found))
        .find(Boolean)
    );
  }

  /** The answers are Stepwise's own, but whoever put others beside an input should hear if they differ. */
  private async disagreement(input: string, solved: Analysis): Promise<Warning | undefined> {
    const stem = input.slice(0, input.length - path.extname(input).length);
    const file = [`${input}.out`, `${input}.ans`, `${stem}.out`, `${stem}.ans`].find((each) =>
      existsSync(each),
    );
    if (!file) return undefined;
    const check = await checkOutput(this.judging.checker(solved), createReadStream(file)).catch(
      () => undefined,
    );
    if (check?.verdict !== 'wrong answer') return undefined;
    const message = `${path.basename(file)} is not a right output for ${path.basename(input)}, so it was not used. ${check.message}`;
    return { id: 'answer-file', message };
  }
}

async function readWithoutErrors(
  { problem }: Judging,
  text: string,
  signal: AbortSignal,
): Promise<Analysis> {
  const input = await inSlices(Analysis.reading(problem, text), { signal });
  const error = input.diagnostics.find(({ severity }) => severity === 'error');
  if (!error) return input;
  const { line } = new LineIndex(text).positionAt(error.start);
  throw new UserError(`The input has an error on line ${line}. ${error.message}`);
}

function refuseIfOverLimit(solved: Analysis, { outputMiB }: Limits): void {
  const output = solved.output();
  const { lines, noun } = output;
  if (lines === 0n) throw new UserError('It has no cases.');
  if (leastBytes(output, lines, 'lf') > outputMiB * 2 ** 20) {
    throw new UserError(`Its ${counted(lines, noun)} cannot fit in the output limit.`);
  }
}

async function textOf(given: string | Blob): Promise<string> {
  return typeof given === 'string' ? given : given.text();
}

async function readText(file: string): Promise<string> {
  try {
    return decode(await readInput(file));
  } catch (error) {
    throw new UserError(`It cannot be read. ${error instanceof Error ? error.message : ''}`);
  }
}
