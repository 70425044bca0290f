// Checks an assignment itself: its tests, its submissions, and how much of its format the tests reach.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Job } from '../../base/rpc/connection';
import { printDiagnostics } from '../../base/text/diagnostics';
import { counted, listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { Progress } from '../../base/work';
import { guessesIn } from '../../format/guesses';
import { generateInput } from '../../format/generate';
import { type Expression, FormatError, lineOf, type Read, writtenAs } from '../../format/syntax';
import { type InputToken, recordInput, tidied } from '../../format/validate';
import { compare, shown } from '../../format/values';
import { ProblemFault, unlessFault, UnsoundAnswer } from '../problem';
import { isFailure, type Report } from '../results';
import { Runner } from '../run/runner';
import { TestSession } from '../session';
import { blockOf } from '../wording';
import { Assignment } from './assignment';
import { FORMAT_FILE } from './folder';
import type { ExampleProgram, TestFiles } from './layout';
import { readTest } from './test-files';

export interface Finding {
  /** A fault makes the assignment unfit to mark with. */
  readonly kind: 'ok' | 'note' | 'fault';
  readonly message: string;
}

/** What a submission in each of a package's folders may get. Kattis counts a full memory as a crash. */
const EXPECTED: Partial<Record<string, readonly Report['verdict'][]>> = {
  accepted: ['accepted'],
  wrong_answer: ['wrong answer', 'wrong layout'],
  time_limit_exceeded: ['time limit'],
  run_time_error: ['runtime error', 'memory limit'],
};
/** The folders whose submissions must fail in any way. Other folders promise nothing. */
const FAILING = ['rejected', 'partially_accepted', 'brute_force'];
const AGREEMENT_SECONDS = 1;
const UNUSED_PARTS = ['submissions/submissions.yaml', 'graders', 'static_validator'];
/** The sizes of the generated inputs on which the reference must be clean. */
const CHECKED_SIZES = [0, 0.1, 0, 0.2, 0.1, 0.4, 0.2, 1];
const CHECKED = { least: 14, most: 48, seconds: 5 };

export async function verify(
  assignment: Assignment,
  runner: Runner,
  job: Job<Finding>,
): Promise<void> {
  const { layout, inputs } = assignment;
  const say = (kind: Finding['kind'], message: string): void => job.emit({ kind, message });
  if (layout.tests.length === 0) say('fault', `${layout.folder} has no tests.`);
  for (const remark of layout.remarks) say('fault', remark);
  const unreadable = layout.tests.flatMap((test) => whyUnreadable(test) ?? []);
  for (const message of unreadable) say('fault', message);
  if (unreadable.length > 0) return;
  say('note', assignment.notes[0]);
  for (const name of UNUSED_PARTS.filter((each) => existsSync(path.join(layout.folder, each))))
    say('note', `Stepwise does not use ${name}.`);
  if (inputs.formats.length + layout.validators.length === 0)
    say(
      'note',
      `There is no ${FORMAT_FILE}, so inputs cannot be validated, generated or shrunk. "stepwise init" drafts one.`,
    );
  else await verifyTests(assignment, job);
  for (const { file, source } of inputs.formats) {
    const lines = guessesIn(source).map(String);
    if (lines.length > 0)
      say(
        'note',
        `${file} still has guesses, on ${lines.length > 1 ? 'lines' : 'line'} ${listed(lines, 'and')}.`,
      );
  }
  if (layout.hasUnknownValidator)
    say(
      'note',
      'One validator is in a language that Stepwise cannot run, so it makes no new inputs.',
    );
  for (const { name, answer } of layout.tests)
    if (!answer && !assignment.answer)
      say('fault', `The test ${name} has no answer, and there is no reference.`);
  if (!assignment.answer)
    say('note', 'There is no reference, so a search can find only crashes and slowness.');
  for (const submission of layout.examples)
    job.emit(await verifySubmission(assignment, submission, runner, job));
  await verifyReference(assignment, job);
}

function whyUnreadable(test: TestFiles): string | undefined {
  try {
    readTest(test);
    return undefined;
  } catch (error) {
    if (error instanceof ProblemFault) return error.message;
    throw error;
  }
}

/** A reference can pass every test and still overflow on an input that the format allows. */
async function verifyReference(
  assignment: Assignment,
  { signal, emit }: Job<Finding>,
): Promise<void> {
  const deadline = performance.now() + 1000 * CHECKED.seconds;
  for (let seed = 1; assignment.answer && seed <= CHECKED.most; seed++) {
    if (seed > CHECKED.least && performance.now() > deadline) return;
    const size = CHECKED_SIZES[seed % CHECKED_SIZES.length];
    const generated = await assignment.generate?.(seed, size, signal).catch(unlessFault);
    if (!generated) continue;
    try {
      await assignment.references.confirm(generated.input, signal);
    } catch (error) {
      if (!(error instanceof UnsoundAnswer)) return unlessFault(error);
      const message = `${error.message}\n${blockOf('The input', generated.input, 10)}`.trimEnd();
      return emit({ kind: assignment.doubtAbout(generated.input) ? 'note' : 'fault', message });
    }
  }
}

async function verifyTests({ layout, inputs }: Assignment, job: Job<Finding>): Promise<void> {
  const [format] = inputs.formats;
  const reached = new Map<
    Read,
    { least: boolean; most: boolean; low: InputToken; high: InputToken }
  >();
  let valid = 0;
  for (const test of layout.tests) {
    const { input: file, name, validatorArgs } = test;
    job.progress({ message: `validating ${name}` });
    // A package goes to judges that are strict about line ends. A plain folder's tests stay here.
    const text = layout.isPackage ? readFileSync(file, 'utf8') : tidied(readTest(test).input);
    const errors = await inputs.diagnose(text, job.signal, { args: validatorArgs });
    for (const message of printDiagnostics(file, text, errors))
      job.emit({ kind: 'fault', message });
    if (errors.length === 0) valid++;
    for (const token of format && errors.length === 0 ? recordInput(format, text).tokens : []) {
      const { read, value, bounds } = token;
      if (!bounds) continue;
      const seen = reached.get(read) ?? { least: false, most: false, low: token, high: token };
      seen.least ||= compare(value, bounds[0]) === 0;
      seen.most ||= compare(value, bounds[1]) === 0;
      if (compare(value, seen.low.value) < 0) seen.low = token;
      if (compare(value, seen.high.value) > 0) seen.high = token;
      reached.set(read, seen);
    }
  }
  if (valid > 0)
    job.emit({
      kind: 'ok',
      message: `${counted(valid, 'test')} ${valid === 1 ? 'is' : 'are'} valid.`,
    });
  if (!format) return;
  try {
    generateInput(format, 1, { size: 0 });
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    job.emit({
      kind: valid > 0 ? 'note' : 'fault',
      message: `${format.file}:${lineOf(format, error.span)}: ${error.message}`,
    });
  }
  for (const [read, { least, most, low, high }] of reached) {
    if (read.kind === 'word') continue;
    const place = `${path.basename(format.file)}:${lineOf(format, read)}`;
    const name = read.target ? writtenAs(format, read.target) : writtenAs(format, read);
    const note = (bound: Expression, side: string, nearest: InputToken): void =>
      job.emit({
        kind: 'note',
        message: `${place}: No test has ${name} at its ${side} bound, ${writtenAs(format, bound)}. The nearest is ${shown(nearest.value)}.`,
      });
    if (!least) note(read.least, 'lower', low);
    if (!most) note(read.most, 'upper', high);
  }
}

async function verifySubmission(
  assignment: Assignment,
  submission: ExampleProgram,
  runner: Runner,
  { signal, progress }: Job<Finding>,
): Promise<Finding> {
  const { name } = submission;
  const job = {
    signal,
    progress: ({ message }: Progress) => progress({ message: `${name}: ${message}` }),
    emit() {},
  };
  const session = new TestSession(
    assignment,
    assignment.programs.withConstants(submission),
    runner,
    job,
  );
  try {
    return await findingOn(assignment, submission, session);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      kind: error instanceof ProblemFault ? 'fault' : 'note',
      message: `${name} was not judged. ${error.message}`,
    };
  } finally {
    await session.close();
  }
}

async function findingOn(
  assignment: Assignment,
  { name, expected }: ExampleProgram,
  session: TestSession,
): Promise<Finding> {
  let report = await session.test(assignment.tests());
  if (report.verdict === 'accepted' && expected === 'accepted')
    report = await session.search(AGREEMENT_SECONDS);
  const { verdict, tests, compileError, warnings } = report;
  const failed = tests.find(isFailure);
  const isPython2 =
    assignment.layout.isPackage &&
    name.endsWith('.py') &&
    (compileError || /raw_input|xrange/.test(failed?.message ?? ''));
  if (isPython2)
    return { kind: 'note', message: `${name} does not run as Python 3, so it is left out.` };
  const fault = warnings.find(
    ({ id, message }) =>
      id === 'assignment' && !assignment.warnings.some((known) => known.message === message),
  );
  if (fault)
    return {
      kind: 'fault',
      message: `${fault.message}${blockOf(' The input', fault.input ?? '')}`.trimEnd(),
    };

  const isOnGenerated = verdict !== 'accepted' && !compileError;
  const where = failed?.name ?? (isOnGenerated ? 'a generated input' : undefined);
  const got = `${name}: ${verdict}${where ? ` on ${where}` : ''}.`;
  const isAsExpected =
    EXPECTED[expected]?.includes(verdict) ?? (!FAILING.includes(expected) || failed !== undefined);
  if (isAsExpected) return { kind: 'ok', message: got };
  if (verdict === 'accepted')
    return {
      kind: 'fault',
      message: `${name} passes every test, though it is meant to fail. The tests need one that catches it.`,
    };
  const { counterexample } = failed || compileError ? report : await session.explain();
  const why =
    failed?.message ?? compileError?.errors.at(0)?.message ?? counterexample?.result.message ?? '';
  return {
    kind: 'fault',
    message:
      `${got} It should be ${EXPECTED[expected]?.[0] ?? 'failed by a test'}. ${why}${blockOf(' The input', counterexample?.input ?? '')}`.trimEnd(),
  };
}
