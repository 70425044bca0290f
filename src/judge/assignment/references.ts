// An assignment's right programs: their answers to new inputs, and whether those can be trusted.
import { statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { UserError } from '../../base/user-error';
import { ProblemFault, type TestCase, UnsoundAnswer } from '../problem';
import type { Check } from '../results';
import type { AssignmentLayout, ExampleProgram, TestFiles } from './layout';
import { type AssignmentPrograms, OWN_LIMITS } from './programs';
import { readTest } from './test-files';

export const TINY_CHARACTERS = 1000;
/** A brute force gets this long for a tiny input, and for any other. Past that, only crashes are looked for. */
const SECONDS = { tiny: 1, other: 4 };
/** Each reference must be compiled before it can confirm a failure, so only so many are asked. */
const MAX_ASKED = 3;
const QUALIFYING_TESTS = 3;

type Compare = (
  test: TestCase & { answer: string },
  output: string,
  signal: AbortSignal,
) => Promise<Check>;

export class References {
  readonly all: readonly ExampleProgram[];
  /** The inputs that the reference has been too slow for. It is not asked about one that is as heavy as any. */
  private readonly tooHeavy: Weight[] = [];
  private readonly qualified = new Map<ExampleProgram, Promise<boolean>>();
  private readonly answers = new LRUCache<string, Promise<string | undefined>>({
    max: 5000,
    maxSize: 1 << 27,
    sizeCalculation: (_, input) => input.length + 1,
  });

  constructor(
    private readonly layout: AssignmentLayout,
    private readonly programs: AssignmentPrograms,
    private readonly compare: Compare,
  ) {
    this.all = layout.examples.filter(({ expected }) => expected === 'accepted');
  }

  /** From a fast run, until `confirm` has made an ordinary one. Undefined if there is no reference, or it is too slow. */
  async answerTo(input: string, signal: AbortSignal, isFast = true): Promise<string | undefined> {
    const [reference] = await this.usable(1, signal);
    const known = isFast && this.answers.get(input);
    // Whoever began to work it out may have been cancelled.
    if (
      known &&
      (await known.then(
        () => true,
        () => false,
      ))
    )
      return known;
    const isTiny = input.length <= TINY_CHARACTERS;
    const isTooHeavy = (): boolean => {
      const { length, digits } = weightOf(input);
      return this.tooHeavy.some((other) => length >= other.length && digits >= other.digits);
    };
    if (!reference || (isFast && this.tooHeavy.length > 0 && isTooHeavy())) return undefined;
    const seconds = isTiny ? SECONDS.tiny : SECONDS.other;
    const answering = this.programs.outputOf(reference, input, signal, { seconds, isFast });
    this.answers.set(input, answering);
    if ((await answering) === undefined) this.tooHeavy.push(weightOf(input));
    return answering;
  }

  /** The reference's output, however long it takes. */
  async solve(input: string, signal: AbortSignal): Promise<string> {
    const [reference] = await this.usable(1, signal);
    if (!reference)
      throw new UserError(
        `${this.layout.id} has no reference that runs here, so there is no answer to give. Add one, or give one with --reference FILE.`,
      );
    const answer = await this.programs.outputOf(reference, input, signal);
    if (answer === undefined)
      throw new ProblemFault(
        `${reference.name} was still running after ${OWN_LIMITS.seconds} s.`,
        input,
      );
    await this.assertClean(reference, input, signal);
    return answer;
  }

  /** Rejects unless the answer can be held against a program: the checker takes it, the reference is clean, and the others agree. */
  async confirm(input: string, signal: AbortSignal): Promise<void> {
    const [first, ...others] = await this.usable(MAX_ASKED, signal);
    const answer = first && (await this.answerTo(input, signal, false));
    if (answer === undefined) return;
    const own = await this.compare({ input, answer }, answer, signal).catch(asUnsound);
    if (own.verdict !== 'accepted')
      throw new UnsoundAnswer(
        `The checker rejects an answer of ${first.name}. ${own.message}`,
        input,
      );
    await this.assertClean(first, input, signal);
    for (const other of others) {
      const output = await this.programs.outputOf(other, input, signal, { seconds: SECONDS.other });
      const check =
        output === undefined ? undefined : await this.compare({ input, answer }, output, signal);
      if (check && check.verdict !== 'accepted')
        throw new ProblemFault(
          `${other.name} disagrees with ${first.name}. ${check.message}`,
          input,
        );
    }
  }

  async assertClean(reference: ExampleProgram, input: string, signal: AbortSignal): Promise<void> {
    const finding = await this.programs.findingOn(reference, input, signal);
    if (finding?.fault && !finding.isStackOverflow)
      throw new UnsoundAnswer(
        `${reference.name} cannot be trusted on every input. At its line ${finding.line} there is ${finding.fault}.`,
        input,
      );
  }

  /** The first few that run here. The first answers every input, so it is the fastest to run; the others are the fastest to build. */
  async usable(most: number, signal: AbortSignal): Promise<ExampleProgram[]> {
    const usable: ExampleProgram[] = [];
    const waiting = [...this.all];
    while (usable.length < most && waiting.length > 0) {
      const each = (usable.length === 0 ? waiting.shift() : waiting.pop())!;
      if (!this.qualified.has(each)) {
        const qualifying = this.qualifies(each, signal);
        this.qualified.set(each, qualifying);
        qualifying.catch((error) => error instanceof ProblemFault || this.qualified.delete(each));
      }
      if (await this.qualified.get(each)) usable.push(each);
    }
    return usable;
  }

  /** A package's submission may be in Python 2, say, and is then passed over. The user's own reference must work. */
  private async qualifies(reference: ExampleProgram, signal: AbortSignal): Promise<boolean> {
    const isOwn = !reference.name.startsWith('submissions/');
    const sizeOf = ({ input }: TestFiles): number => statSync(input).size;
    const tests = this.layout.tests
      .filter(({ answer }) => answer !== undefined)
      .sort((a, b) => Number(a.isPrivate) - Number(b.isPrivate) || sizeOf(a) - sizeOf(b));
    for (const files of tests.slice(0, QUALIFYING_TESTS)) {
      const { input, answer = '' } = readTest(files);
      let output;
      try {
        output = await this.programs.outputOf(reference, input, signal, { seconds: SECONDS.tiny });
      } catch (error) {
        if (!(error instanceof ProblemFault)) throw error;
        if (isOwn) throw new ProblemFault(error.message);
        return false;
      }
      if (output === undefined) break;
      const test = { input, answer, checkerArgs: files.checkerArgs };
      const { verdict, message } = await this.compare(test, output, signal);
      if (verdict !== 'accepted')
        throw new ProblemFault(
          `${reference.name} is wrong on the test ${files.name}.${files.isPrivate ? '' : ` ${message}`}`,
        );
    }
    return true;
  }
}

/** For `catch`. A checker may fail on an input that breaks a promise which no validator checks. */
export function asUnsound(error: unknown): never {
  throw error instanceof ProblemFault ? new UnsoundAnswer(error.message, error.input) : error;
}

/** A brute force is slow for a long input, or for a large number. */
interface Weight {
  /** In characters. In a tiny input, a number counts as one. */
  readonly length: number;
  /** Of its longest number. In a long input they are taken not to matter. */
  readonly digits: number;
}

function weightOf(input: string): Weight {
  if (input.length > TINY_CHARACTERS) return { length: input.length, digits: 0 };
  const digits = Math.max(0, ...(input.match(/\d+/g) ?? []).map(({ length }) => length));
  return { length: input.replace(/-?\d+/g, '0').length, digits };
}
