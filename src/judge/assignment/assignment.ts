// Presents an assignment on disk to the judge.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { once } from 'es-toolkit';
import { hashOf } from '../../base/node/hash';
import type { Diagnostic } from '../../base/text/diagnostics';
import { decode } from '../../base/text/source';
import { UserError } from '../../base/user-error';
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
  UnsoundAnswer,
} from '../problem';
import type { Check, Diagnosis, RunResult, Warning } from '../results';
import { languageOf } from '../run/languages';
import type { Runner } from '../run/runner';
import { type CheckRequest, runChecker, unfinishedAmong } from './checker';
import {
  compareOutput,
  type Comparison,
  comparisonFrom,
  comparisonInWords,
  showLayout,
  wordsIn,
} from './compare';
import { hypothesesOf } from './hypotheses';
import { AssignmentInputs } from './inputs';
import { likeKnownWrongOnTests } from './known-wrong';
import {
  type AssignmentLayout,
  includedFiles,
  openLayout,
  type ProgramFiles,
  type Replacements,
  type TestFiles,
} from './layout';
import { AssignmentPrograms } from './programs';
import { asUnsound, References, TINY_CHARACTERS } from './references';
import { PackageScoring } from './scoring';
import { sourceIn } from './settings';
import { readTest } from './test-files';
import { TimeLimitMeter } from './time-limit';

const SEARCH_SECONDS = 5;
const LARGE_TEST_BYTES = 10_000;
/** A longer test is read again each time, as a package can hold gigabytes. */
const KEPT_TEST_BYTES = 200_000;
/** How far out a reference's decimals may be, as a share of them. */
const ROUNDING_ERROR = { float: 1e-4, double: 1e-11 };
const PYPY =
  "The package's time limit may assume PyPy, which Kattis uses and which is several times faster than this Python. " +
  'To use it, give --run "pypy3 {source}".';

/** `place` is a folder or a zip. The runner must outlive the assignment. */
export async function openAssignment(
  place: string,
  runner: Runner,
  replacements?: Replacements,
): Promise<Assignment> {
  return new Assignment(await openLayout(place, runner.newFolder(), replacements), runner);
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
  readonly references: References;
  readonly isGuessed: boolean;
  readonly cannotMark: string | undefined;
  readonly answer: JudgeProblem['answer'];
  readonly generate: JudgeProblem['generate'];
  readonly measureTimeLimit: JudgeProblem['measureTimeLimit'];
  readonly score: JudgeProblem['score'];
  private readonly scoring: PackageScoring | undefined;
  private readonly allTests: readonly Test[];

  constructor(
    readonly layout: AssignmentLayout,
    runner: Runner,
  ) {
    const { id, settings, tests, isPackage, folder } = layout;
    this.id = id;
    this.title = settings.title ?? id;
    this.programs = new AssignmentPrograms(layout, runner);
    this.inputs = new AssignmentInputs(layout, this.programs);
    this.references = new References(layout, this.programs, (test, output, signal) =>
      this.compare({ ...test, output }, signal),
    );
    this.isGuessed = this.inputs.isGuessed;
    this.cannotMark = unfinishedAmong(layout.checkers);
    this.limits = settings.limits;
    this.fingerprint = hashOf(JSON.stringify([id, settings, this.hasDrawnAnswers()]), [
      ...layout.included,
      ...filesOf(layout.checkers),
    ]);

    if (this.references.all.length > 0) {
      this.answer = async (input, signal) => {
        const answer = await this.references.answerTo(input, signal).catch(unlessFault);
        return answer === undefined ? undefined : [Buffer.from(answer)];
      };
    }
    if (this.answer && isPackage && settings.limits.seconds === undefined) {
      this.limits = { ...settings.limits, seconds: settings.timeResolution };
      const meter = new TimeLimitMeter(layout, this.programs);
      this.measureTimeLimit = (input, exceeded, signal) => meter.measure(input, exceeded, signal);
    }
    const hasFormat = layout.formats.length + layout.validators.length > 0;
    if (layout.generator || (hasFormat && !layout.hasUnknownValidator)) {
      this.generate = (seed, size, signal, hints) =>
        this.inputs.generate(seed, { size, ...hints }, signal);
    }
    if (settings.isScored) {
      const names = tests.map(({ name }) => name);
      const scoring = (this.scoring = new PackageScoring(
        path.join(folder, 'data'),
        settings,
        names,
      ));
      this.score = (results) => ({
        score: scoring.score((name) => {
          const result = results.find((each) => each.name === name);
          return result?.verdict === 'accepted' ? (result.score ?? 1) : undefined;
        }),
        most: scoring.score(() => 1),
      });
    }
    // A failure on a short test should not wait for the long ones.
    const turnOf = ({ input, isPrivate }: TestFiles): number =>
      Number(isPrivate && statSync(input).size > TINY_CHARACTERS);
    this.allTests = tests
      .toSorted((a, b) => turnOf(a) - turnOf(b))
      .map((files) => this.testOf(files));
  }

  get searchFingerprint(): string {
    const { formats, validators, generator, examples } = this.layout;
    return hashOf('', [
      ...formats,
      ...filesOf([...validators, ...(generator ? [generator] : []), ...examples]),
    ]);
  }

  get notes(): string[] {
    const { checkers, settings, remarks } = this.layout;
    const isInferred = !settings.compare && this.comparison.mode === 'lines';
    const why = isInferred
      ? ' The answers show that layout is part of the task. If it is not, put "compare: words" in problem.yaml.'
      : '';
    const how =
      checkers.length > 0
        ? `judged by ${checkers[0].name}.`
        : `compared ${comparisonInWords(this.comparison)}.${why}`;
    return [`Outputs are ${how}`, ...remarks];
  }

  get referenceName(): string | undefined {
    return this.references.all.at(0)?.name;
  }

  get warnings(): Warning[] {
    const misfits = this.inputs.misfits.slice(0, 1).map(({ message }) => message);
    const unfinished = this.cannotMark ? [this.cannotMark] : [];
    return [...this.layout.remarks, ...misfits, ...unfinished].map((message) => ({
      id: 'assignment',
      message,
    }));
  }

  /** How outputs on a new input are compared: as on the tests that count, even if the samples have other settings. */
  get comparison(): Comparison {
    return this.comparisonFor(this.usualArgs);
  }

  get cases(): JudgeProblem['cases'] {
    return this.inputs.cases;
  }

  get hypotheses(): Hypotheses {
    return this.knownHypotheses();
  }

  tests(): readonly Test[] {
    return this.allTests;
  }

  async warmUp(signal: AbortSignal): Promise<void> {
    if (this.generate) await this.references.usable(1, signal);
  }

  includedWith(file: string): string[] {
    return includedFiles(this.layout, file);
  }

  remarkOnTimeLimit(file: string): string | undefined {
    const { isPackage, settings } = this.layout;
    return isPackage && settings.limits.seconds && languageOf(file)?.name === 'Python'
      ? PYPY
      : undefined;
  }

  validate(bytes: Uint8Array, signal: AbortSignal): Promise<readonly Diagnostic[]> {
    return this.inputs.diagnose(
      new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
      signal,
    );
  }

  async read(text: string, signal: AbortSignal): Promise<ReadInput> {
    const tidy = this.inputs.tidied(text);
    const input = this.inputs.endedLikeTests(tidy);
    const diagnostics = await this.inputs.diagnose(tidy, signal);
    // The user's own input says more about the format than a guess does.
    if (this.isGuessed)
      return { input, diagnostics: diagnostics.map((each) => ({ ...each, severity: 'warning' })) };
    return { input: diagnostics.length === 0 ? input : undefined, diagnostics };
  }

  async check(
    test: TestCase,
    printed: Chunks,
    signal: AbortSignal,
    isFast?: boolean,
  ): Promise<Check> {
    const { input } = test;
    const output = decode(Buffer.concat([...printed]));
    if (test.answer !== undefined)
      return this.compare(
        { ...test, answer: test.answer, output, isFast },
        signal,
        !test.isAnsweredByReference,
      );
    const answering = this.references.answerTo(input, signal);
    // On a large input, a brute force may run out of memory or stack before it runs out of time.
    const answer = await (input.length > TINY_CHARACTERS
      ? answering.catch(unlessFault)
      : answering);
    if (answer !== undefined)
      return this.compare({ ...test, answer, output, isFast }, signal).catch(asUnsound);
    const why = this.answer
      ? 'this input is too much for the reference'
      : 'the assignment has no reference';
    const message = `It ended well. Its output was not checked, as ${why}.`;
    return { verdict: 'accepted', isUnchecked: true, message, caseIndex: 0 };
  }

  async crossCheck(input: string, signal: AbortSignal, result?: RunResult): Promise<void> {
    const { misfits, smallTests } = this.inputs;
    // A format that fits no test is that of some other input, so what it generates proves nothing.
    if (
      misfits.length > 0 &&
      misfits.filter(({ isOfShape }) => isOfShape).length === smallTests.length
    )
      throw new ProblemFault(misfits[0].message);
    await this.references.confirm(input, signal);
    const wrapped = result && wrappedAnswerIn(result);
    if (wrapped)
      throw new UnsoundAnswer(
        `${this.references.all[0].name} cannot be trusted on every input. ${wrapped}`,
        input,
      );
  }

  knownFaultOf(
    run: (test: TestCase) => Promise<RunResult>,
    signal: AbortSignal,
  ): Promise<Diagnosis | undefined> {
    return likeKnownWrongOnTests(this, run, signal);
  }

  doubtAbout(input: string): string | undefined {
    return this.inputs.doubtAbout(input)?.guess;
  }

  shrinkCandidates(input: string): Iterable<Candidate> {
    return this.inputs.simpler(input);
  }

  clearerCandidates(input: string): Iterable<Candidate> {
    return this.inputs.clearer(input);
  }

  async accepts(input: string, signal: AbortSignal): Promise<boolean> {
    const isValid = await this.inputs.accepts(input, signal);
    // The program is about to run on it, and the reference can answer meanwhile. `check` hears of any failure.
    if (isValid) this.references.answerTo(input, signal).catch(() => undefined);
    return isValid;
  }

  /** With the answer of the given test that has this input, or else the reference's. */
  async caseFor(input: string, signal: AbortSignal): Promise<TestCase> {
    for (const test of this.allTests) {
      const given = await test.load(signal).catch(() => undefined);
      if (given && this.inputs.tidied(given.input) === this.inputs.tidied(input)) return given;
    }
    return { input, answer: await this.solve(input, signal), isAnsweredByReference: true };
  }

  /** The reference's output, however long it takes. */
  solve(input: string, signal: AbortSignal): Promise<string> {
    return this.references.solve(input, signal);
  }

  /** Undefined if there is no reference, or it is too slow. */
  answerTo(input: string, signal: AbortSignal): Promise<string | undefined> {
    return this.references.answerTo(input, signal, false);
  }

  /** An answer that `isGiven` was chosen by a person. Any other has a reference's rounding in it. */
  private async compare(
    request: CheckRequest,
    signal: AbortSignal,
    isGiven = false,
  ): Promise<Check> {
    const { input, answer, output, checkerArgs = this.usualArgs } = request;
    const { checkers, isPackage, settings } = this.layout;
    let check: Check | undefined;
    for (const checker of checkers) {
      if (check && check.verdict !== 'accepted') break;
      check = await runChecker(this.programs, checker, { ...request, checkerArgs }, signal);
    }
    if (check) return check;
    const roundingError = isGiven || isPackage ? undefined : this.roundingError();
    const comparison = { ...this.comparisonFor(checkerArgs, answer), roundingError };
    // Comparing by lines was only inferred, so blank lines before the output are forgiven.
    const isInferred = comparison.mode === 'lines' && !settings.compare && !/^\s*\n/.test(answer);
    check = compareOutput(
      isInferred ? output.replace(/^\s*\n/, '') : output,
      answer,
      comparison,
      this.cases ? parseInt(input) || 1 : 1,
    );
    // The assignment chose its own comparison, so there is no need to warn that an automarker may mind line breaks.
    return isPackage || settings.compare ? { ...check, breaksLinesElsewhere: undefined } : check;
  }

  private comparisonFor(flags: readonly string[], answer = ''): Comparison {
    const { isPackage, settings, tests } = this.layout;
    const flagged = comparisonFrom(flags);
    if (isPackage) return flagged;
    const isDrawn = tests.some((test) => test.answer)
      ? this.hasDrawnAnswers()
      : showLayout([answer]);
    const inferred = flagged.mode === 'words' && isDrawn ? 'lines' : flagged.mode;
    return {
      ...flagged,
      mode: settings.compare ?? inferred,
      ignoresCase: settings.ignoresCase,
      looksInsideWords: true,
    };
  }

  private get usualArgs(): readonly string[] {
    const { tests, settings } = this.layout;
    return (tests.find(({ isPrivate }) => isPrivate) ?? tests.at(0) ?? settings).checkerArgs;
  }

  private readonly knownHypotheses = once(() => hypothesesOf(this));

  private readonly hasDrawnAnswers = once(
    () => !this.layout.isPackage && answersShowLayout(this.layout),
  );

  private readonly roundingError = once(() => {
    const file = this.references.all.at(0)?.file;
    const hasFloats =
      file &&
      languageOf(file)?.name !== 'Python' &&
      /\b(float|f32)\b/.test(sourceIn(this.layout.settings, file));
    return hasFloats ? ROUNDING_ERROR.float : ROUNDING_ERROR.double;
  });

  private testOf(files: TestFiles): Test {
    const { name, group, isPrivate, checkerArgs } = files;
    const { size } = statSync(files.input);
    let loaded: TestCase | undefined;
    const load = async (signal: AbortSignal): Promise<TestCase> => {
      const { input, answer } = readTest(files);
      const test = { input, answer, checkerArgs, worth: this.scoring?.worthOf(name) };
      if (answer !== undefined) return test;
      if (!this.answer)
        throw new UserError('It has no answer file, and the assignment has no reference.');
      return { ...test, answer: await this.solve(input, signal), isAnsweredByReference: true };
    };
    return {
      name,
      group,
      isPrivate,
      isLarge: size > LARGE_TEST_BYTES,
      load: async (signal) =>
        size > KEPT_TEST_BYTES && files.answer ? load(signal) : (loaded ??= await load(signal)),
    };
  }
}

function answersShowLayout({ tests }: AssignmentLayout): boolean {
  return showLayout(
    tests.flatMap(({ answer }) =>
      answer && statSync(answer).size <= LARGE_TEST_BYTES ? decode(readFileSync(answer)) : [],
    ),
  );
}

/**
 * Detects a reference whose answer is the program's, cut to 32 or 64 bits. Sanitizers miss a cut in
 * a read or a cast.
 */
function wrappedAnswerIn({ actualOutput, expectedOutput }: RunResult): string | undefined {
  const [got, wanted] = [actualOutput, expectedOutput].map(wordsIn);
  const at = wanted.findIndex((word, index) => word !== got[index]);
  if (![got[at], wanted[at]].every((word) => /^-?\d{4,40}$/.test(word))) return undefined;
  const bits = [32, 64].find((each) => BigInt.asIntN(each, BigInt(got[at])) === BigInt(wanted[at]));
  return bits ? `Its answer ${wanted[at]} is ${got[at]} cut to ${bits} bits.` : undefined;
}

function filesOf(programs: readonly ProgramFiles[]): string[] {
  return programs.flatMap(({ file, others = [] }) => [file, ...others]);
}
