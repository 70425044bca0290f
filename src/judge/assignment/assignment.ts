// Presents an assignment on disk to the judge.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { readInput } from '../../base/node/files';
import type { Diagnostic } from '../../base/text/diagnostics';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';
import { tidied } from '../../format/validate';
import type { Limits } from '../limits';
import {
  type Candidate,
  type Chunks,
  type Hypotheses,
  type JudgeProblem,
  ProblemFault,
  type ReadInput,
  type Test,
  type TestCase,
  unlessFault,
} from '../problem';
import type { Check } from '../results';
import { Runner } from '../run/runner';
import { compareOutput } from './compare';
import { hypothesesOf } from './hypotheses';
import { AssignmentInputs } from './inputs';
import {
  type AssignmentLayout,
  readLayout,
  type Replacements,
  type SubmissionFiles,
  type TestFiles,
} from './layout';
import { AssignmentPrograms, OWN_LIMITS } from './programs';
import { scoreOf } from './settings';

const SEARCH_SECONDS = 5;
const LARGE_TEST_BYTES = 10_000;
/** A longer test is read again each time, as a package can hold gigabytes. */
const KEPT_TEST_BYTES = 200_000;
const TINY_CHARACTERS = 1000;
/** A brute force gets this long for a tiny input, and for any other. Past that, only crashes are looked for. */
const REFERENCE_SECONDS = { tiny: 1, other: 4 };
/** Each reference must be compiled before it can confirm a failure, so only so many are asked. */
const MAX_REFERENCES = 3;
const QUALIFYING_TESTS = 3;
const KEPT = {
  max: 5000,
  maxSize: 1 << 27,
  sizeCalculation: (_: unknown, input: string) => input.length + 1,
};

/** `place` is a folder or a zip. The runner must outlive the assignment. */
export function openAssignment(
  place: string,
  runner: Runner,
  replacements?: Replacements,
): Assignment {
  return new Assignment(readLayout(place, replacements, runner.newFolder()), runner);
}

export class Assignment implements JudgeProblem {
  readonly id: string;
  readonly title: string;
  readonly extension = 'in';
  readonly searchSeconds = SEARCH_SECONDS;
  readonly limits: Partial<Limits>;
  readonly fingerprint: string;
  readonly programs: AssignmentPrograms;
  readonly inputs: AssignmentInputs;
  readonly isGuessed: boolean;
  readonly answer: JudgeProblem['answer'];
  readonly generate: JudgeProblem['generate'];
  readonly measureTimeLimit: JudgeProblem['measureTimeLimit'];
  readonly score: JudgeProblem['score'];
  private readonly accepted: readonly SubmissionFiles[];
  private readonly qualified = new Map<SubmissionFiles, Promise<boolean>>();
  private readonly answers = new LRUCache<string, Promise<string | undefined>>(KEPT);
  private knownHypotheses: Hypotheses | undefined;
  private readonly allTests: readonly Test[];
  /** The length of the shortest input that the reference has been too slow for. */
  private tooSlowFrom = Infinity;

  constructor(
    readonly layout: AssignmentLayout,
    runner: Runner,
  ) {
    const { id, settings, tests, submissions, isPackage, folder } = layout;
    [this.id, this.title] = [id, settings.title ?? id];
    this.programs = new AssignmentPrograms(layout, runner);
    this.inputs = new AssignmentInputs(layout, this.programs);
    this.isGuessed = this.inputs.isGuessed;
    this.accepted = submissions.filter(({ expected }) => expected === 'accepted');
    // A failure on a short test should not wait for the long ones.
    const turnOf = ({ input, isPrivate }: TestFiles): number =>
      Number(isPrivate && statSync(input).size > TINY_CHARACTERS);
    this.allTests = tests
      .toSorted((a, b) => turnOf(a) - turnOf(b))
      .map((files) => this.testOf(files));
    const isMeasured =
      isPackage && settings.limits.seconds === undefined && this.accepted.length > 0;
    this.limits = isMeasured
      ? { ...settings.limits, seconds: settings.timeResolution }
      : settings.limits;
    if (isMeasured)
      this.measureTimeLimit = (input, exceeded, signal) =>
        this.programs.measureTimeLimit(input, exceeded, signal);
    if (this.accepted.length > 0) {
      this.answer = async (input, signal) => {
        const answer = await this.answerTo(input, signal).catch(unlessFault);
        return answer === undefined ? undefined : [Buffer.from(answer)];
      };
    }
    const hasFormat = layout.formats.length + layout.validators.length > 0;
    if (layout.generator || (hasFormat && !layout.hasUnknownValidator))
      this.generate = (seed, size, signal) =>
        this.inputs.generate(seed, { size, isModest: this.tooSlowFrom <= TINY_CHARACTERS }, signal);
    if (settings.isScored) {
      const names = tests.map(({ name }) => name);
      const scoreIf = (passes: (name: string) => boolean): number =>
        scoreOf(`${folder}/data`, settings, names, passes);
      this.score = (results) => ({
        score: scoreIf((name) =>
          results.some((result) => result.name === name && result.verdict === 'accepted'),
        ),
        most: scoreIf(() => true),
      });
    }
    const hash = createHash('sha256').update(JSON.stringify([id, settings]));
    for (const { file, others = [] } of layout.checkers)
      for (const each of [file, ...others]) hash.update(readFileSync(each));
    this.fingerprint = hash.digest('hex');
  }

  get searchFingerprint(): string {
    const { formats, validators, generator, submissions } = this.layout;
    const programs = [...validators, ...(generator ? [generator] : []), ...submissions];
    const hash = createHash('sha256');
    for (const file of [
      ...formats,
      ...programs.flatMap(({ file, others = [] }) => [file, ...others]),
    ])
      hash.update(readFileSync(file));
    return hash.digest('hex');
  }

  get cases(): JudgeProblem['cases'] {
    return this.inputs.cases;
  }

  get hypotheses(): Hypotheses {
    return (this.knownHypotheses ??= hypothesesOf(this));
  }

  tests(): readonly Test[] {
    return this.allTests;
  }

  validate(bytes: Uint8Array, signal: AbortSignal): Promise<readonly Diagnostic[]> {
    return this.inputs.diagnose(
      new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
      signal,
    );
  }

  async read(text: string, signal: AbortSignal): Promise<ReadInput> {
    const input = this.inputs.tidied(text);
    const diagnostics = await this.inputs.diagnose(input, signal);
    // The user's own input says more about the format than a guess does.
    if (this.isGuessed)
      return { input, diagnostics: diagnostics.map((each) => ({ ...each, severity: 'warning' })) };
    return { input: diagnostics.length === 0 ? input : undefined, diagnostics };
  }

  async check(
    { input, answer: given, checkerArgs }: TestCase,
    output: Chunks,
    signal: AbortSignal,
  ): Promise<Check> {
    const answering = given === undefined ? this.answerTo(input, signal) : Promise.resolve(given);
    // On a large input, a brute force may run out of memory or stack before it runs out of time.
    const answer = await (input.length > TINY_CHARACTERS
      ? answering.catch(unlessFault)
      : answering);
    if (answer !== undefined)
      return this.compare(input, answer, decode(Buffer.concat([...output])), signal, checkerArgs);
    const why =
      this.accepted.length > 0
        ? 'this input is too much for the reference'
        : 'the assignment has no reference';
    return {
      verdict: 'accepted',
      isUnchecked: true,
      message: `It ended well. Its output was not checked, as ${why}.`,
      caseIndex: 0,
    };
  }

  async crossCheck(input: string, signal: AbortSignal): Promise<void> {
    const { misfits, smallTests } = this.inputs;
    // A format that fits no test is that of some other input, so what it generates proves nothing.
    if (misfits.length > 0 && misfits.length === smallTests.length)
      throw new ProblemFault(misfits[0].message);
    const [first, ...others] = await this.references(MAX_REFERENCES, signal);
    const answer = first && (await this.answerTo(input, signal));
    for (const other of answer === undefined ? [] : others) {
      const output = await this.programs.outputOf(other, input, signal, {
        seconds: REFERENCE_SECONDS.other,
      });
      const check =
        output === undefined ? undefined : await this.compare(input, answer!, output, signal);
      if (check && check.verdict !== 'accepted')
        throw new ProblemFault(
          `${other.name} disagrees with ${first.name}. ${check.message}`,
          input,
        );
    }
  }

  shrinkCandidates(input: string): Iterable<Candidate> {
    return this.inputs.simpler(input);
  }

  async accepts(input: string, signal: AbortSignal): Promise<boolean> {
    const isValid = await this.inputs.accepts(input, signal);
    // The program is about to run on it, and the reference can answer meanwhile. `check` hears of any failure.
    if (isValid) this.answerTo(input, signal).catch(() => undefined);
    return isValid;
  }

  /** With the answer of the given test that has this input, or else the reference's. */
  async caseFor(input: string, signal: AbortSignal): Promise<TestCase> {
    for (const test of this.allTests) {
      const given = await test.load(signal).catch(() => undefined);
      if (given && this.inputs.tidied(given.input) === input) return given;
    }
    return { input, answer: await this.solve(input, signal) };
  }

  /** The reference's output, however long it takes. */
  async solve(input: string, signal: AbortSignal): Promise<string> {
    const [reference] = await this.references(1, signal);
    if (!reference)
      throw new UserError(
        `${this.id} has no reference that runs here, so there is no answer to give. Add one, or give one with --reference FILE.`,
      );
    const answer = await this.programs.outputOf(reference, input, signal);
    if (answer === undefined)
      throw new ProblemFault(
        `${reference.name} was still running after ${OWN_LIMITS.seconds} s.`,
        input,
      );
    return answer;
  }

  compare(
    input: string,
    answer: string,
    output: string,
    signal: AbortSignal,
    args = this.usualArgs,
  ): Promise<Check> {
    if (this.layout.checkers.length === 0)
      return Promise.resolve(
        compareOutput(output, answer, args, this.cases ? parseInt(input) || 1 : 1),
      );
    // A program on Windows ends its lines with CR LF, where the automarker's would not.
    return this.programs.check(
      input,
      answer,
      output.replaceAll('\r\n', '\n'),
      this.layout.isPackage ? args : args.slice(1),
      signal,
    );
  }

  /** Undefined if there is no reference, or it is too slow. */
  async answerTo(input: string, signal: AbortSignal): Promise<string | undefined> {
    const [reference] = await this.references(1, signal);
    const isTiny = input.length <= TINY_CHARACTERS;
    if (!reference || (!isTiny && input.length >= this.tooSlowFrom && !this.answers.has(input)))
      return undefined;
    const known = await this.answers.get(input)?.then(
      (answer) => ({ answer }),
      () => undefined,
    );
    if (known) return known.answer;
    const answering = this.programs.outputOf(reference, input, signal, {
      seconds: REFERENCE_SECONDS[isTiny ? 'tiny' : 'other'],
    });
    this.answers.set(input, answering);
    if ((await answering) === undefined)
      this.tooSlowFrom = Math.min(this.tooSlowFrom, input.length);
    return answering;
  }

  /** How outputs are compared on a new input: as on the tests that count, where the samples differ. */
  private get usualArgs(): readonly string[] {
    const { tests, settings } = this.layout;
    return (tests.find(({ isPrivate }) => isPrivate) ?? tests.at(0) ?? settings).checkerArgs;
  }

  private testOf({ name, group, isPrivate, input, answer, checkerArgs }: TestFiles): Test {
    let loaded: TestCase | undefined;
    const { size } = statSync(input);
    const isLarge = size > LARGE_TEST_BYTES;
    const load = async (signal: AbortSignal): Promise<TestCase> => {
      const text = tidied(decode(await readInput(input)));
      if (answer === undefined && this.accepted.length === 0)
        throw new UserError('It has no answer file, and the assignment has no reference.');
      const [misfit] = this.inputs.misfits;
      return {
        warning:
          misfit?.test.name === name ? { id: 'assignment', message: misfit.message } : undefined,
        input: text,
        checkerArgs,
        answer:
          answer === undefined
            ? await this.solve(text, signal)
            : tidied(decode(await readInput(answer))),
      };
    };
    return {
      name,
      group,
      isPrivate,
      isLarge,
      load: async (signal) =>
        size > KEPT_TEST_BYTES && answer ? load(signal) : (loaded ??= await load(signal)),
    };
  }

  /** The first few accepted programs that run here. */
  private async references(most: number, signal: AbortSignal): Promise<SubmissionFiles[]> {
    const usable: SubmissionFiles[] = [];
    // The first answers every input, so it is the fastest to run. The others answer one or two, so they are the fastest to build.
    const waiting = [...this.accepted];
    while (usable.length < most && waiting.length > 0) {
      const each = (usable.length === 0 ? waiting.shift() : waiting.pop())!;
      const qualifying = this.qualified.get(each) ?? this.qualifies(each, signal);
      this.qualified.set(each, qualifying);
      qualifying.catch((error) => error instanceof ProblemFault || this.qualified.delete(each));
      if (await qualifying) usable.push(each);
    }
    return usable;
  }

  /** A package's submission may be in Python 2, say, and is then passed over. The user's own reference must work. */
  private async qualifies(reference: SubmissionFiles, signal: AbortSignal): Promise<boolean> {
    const isOwn = !reference.name.startsWith('submissions/');
    const answered = this.layout.tests
      .filter(({ answer }) => answer !== undefined)
      .map((files) => ({ files, size: statSync(files.input).size }));
    for (const { files } of answered
      .sort((a, b) => Number(a.files.isPrivate) - Number(b.files.isPrivate) || a.size - b.size)
      .slice(0, QUALIFYING_TESTS)) {
      const { input, answer, checkerArgs } = await this.testOf(files).load(signal);
      let output;
      try {
        output = await this.programs.outputOf(reference, input, signal, {
          seconds: REFERENCE_SECONDS.tiny,
        });
      } catch (error) {
        if (!(error instanceof ProblemFault)) throw error;
        if (isOwn) throw new ProblemFault(error.message);
        return false;
      }
      if (output === undefined) break;
      const { verdict, message } = await this.compare(input, answer!, output, signal, checkerArgs);
      if (verdict !== 'accepted')
        throw new ProblemFault(
          `${reference.name} is wrong on the test ${files.name}.${files.isPrivate ? '' : ` ${message}`}`,
        );
    }
    return true;
  }
}
