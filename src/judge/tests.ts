// Tests made from the user's own inputs.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { readInput } from '../base/node/files';
import { type Diagnostic, printDiagnostics } from '../base/text/diagnostics';
import { LineIndex } from '../base/text/lines';
import { decode } from '../base/text/source';
import { listed } from '../base/text/words';
import { UserError } from '../base/user-error';
import type { Limits } from './limits';
import type { JudgeProblem, ReadInput, Test, TestCase } from './problem';

/** A test as a host asks for it, which can cross to another thread. */
export type TestRequest = { readonly name: string } & (
  | { readonly kind: 'built-in'; readonly seed?: number }
  | { readonly kind: 'given'; readonly text: string | Blob; readonly isGenerated?: boolean }
  /** An input that merely lies beside the program, so it counts only if it is a fair test. */
  | { readonly kind: 'found'; readonly file: string }
);

/** That of a user's own input, unless the problem says otherwise. */
const OWN_GROUP = 'easy';
/** People also save inputs under these endings. */
const MAYBE_INPUT = /^[^.]+$|\.(txt|dat|input)$/i;
const ANSWER_OR_HIDDEN = /\.(out|ans)$|^\./i;

/** The problem's own tests, less the groups that a program does not take on. */
export function testsFor(
  problem: JudgeProblem,
  { skippedGroups = [], seed }: { skippedGroups?: readonly string[]; seed?: number },
): Test[] {
  return problem.tests(seed).filter(({ group }) => !skippedGroups.includes(group));
}

export function testsOf(
  problem: JudgeProblem,
  requests: readonly TestRequest[],
  limits: Limits,
): Test[] {
  return requests.map((request): Test => {
    const { name } = request;
    if (request.kind === 'built-in') {
      const known = problem.tests(request.seed).find((test) => test.name === name);
      if (!known) throw new UserError(`${problem.title} has no test named ${name}.`);
      return known;
    }
    return {
      name,
      group: OWN_GROUP,
      isGenerated: request.kind === 'given' && request.isGenerated,
      async load(signal) {
        const file = request.kind === 'found' ? request.file : undefined;
        const text = await textIn(request);
        const { input, diagnostics } = await read(problem, text, signal);
        if (input === undefined)
          throw new UserError(`The input ${firstErrorIn(text, diagnostics)}`);
        return caseOf(problem, input, { file, limits, mustBeFair: file !== undefined }, signal);
      },
    };
  });
}

export interface FolderOfTests {
  readonly tests: readonly Test[];
  /** The files that are neither tests nor answers, each with the reason. */
  readonly ignored: readonly { readonly file: string; readonly reason: string }[];
  /** The reader's warnings, as a compiler prints them. */
  readonly remarks: readonly string[];
}

/**
 * The inputs in a folder, or in its subfolder for this problem, in natural order. They are private.
 * A file with the problem's own ending that has an error is refused.
 */
export async function testsInFolder(
  problem: JudgeProblem,
  outer: string,
  limits: Limits,
  signal: AbortSignal,
): Promise<FolderOfTests> {
  const inner = path.join(outer, problem.id);
  const folder = statSync(inner, { throwIfNoEntry: false })?.isDirectory() ? inner : outer;
  const names = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && !ANSWER_OR_HIDDEN.test(entry.name))
    .map(({ name }) => name)
    .sort(naturally);
  const endings = [...new Set([problem.extension, 'in'])].map((ending) => `.${ending}`);
  const tests: Test[] = [];
  const ignored: FolderOfTests['ignored'][number][] = [];
  const remarks: string[] = [];

  for (const name of names) {
    const file = path.join(folder, name);
    const isClaimed = endings.includes(path.extname(name).toLowerCase());
    if (!isClaimed && !MAYBE_INPUT.test(name)) {
      ignored.push({
        file,
        reason: `Its name does not end in ${listed([...endings, '.txt'], 'or')}.`,
      });
      continue;
    }
    const text = decode(await readInput(file));
    const { input, diagnostics } = await read(problem, text, signal);
    if (input === undefined) {
      if (isClaimed) {
        const errors = printDiagnostics(file, text, diagnostics);
        throw new UserError(
          [`${file} has an error, so it cannot be a test.`, ...errors].join('\n'),
        );
      }
      ignored.push({
        file,
        reason: `As an input of ${problem.title}, it ${firstErrorIn(text, diagnostics)}`,
      });
      continue;
    }
    remarks.push(...printDiagnostics(file, text, diagnostics));
    let loaded: TestCase | undefined;
    tests.push({
      name,
      group: OWN_GROUP,
      ...problem.classify?.(input, name),
      isPrivate: true,
      load: async (loading) => (loaded ??= await caseOf(problem, input, { file, limits }, loading)),
    });
  }
  if (tests.length === 0) throw new UserError(`${folder} has no ${listed(endings, 'or')} files.`);
  return { tests, ignored, remarks };
}

export function naturally(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

async function read(problem: JudgeProblem, text: string, signal: AbortSignal): Promise<ReadInput> {
  return (await problem.read?.(text, signal)) ?? { input: text, diagnostics: [] };
}

async function textIn(request: Exclude<TestRequest, { kind: 'built-in' }>): Promise<string> {
  if (request.kind === 'given') return new Blob([request.text]).text();
  return readInput(request.file).then(decode, (error: Error) => {
    throw new UserError(`It cannot be read. ${error.message}`);
  });
}

function firstErrorIn(text: string, diagnostics: readonly Diagnostic[]): string {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (!error) return 'has no cases.';
  return `has an error on line ${new LineIndex(text).positionAt(error.start).line}. ${error.message}`;
}

async function caseOf(
  problem: JudgeProblem,
  input: string,
  { file, limits, mustBeFair = false }: { file?: string; limits: Limits; mustBeFair?: boolean },
  signal: AbortSignal,
): Promise<TestCase> {
  const reason = problem.reasonToSkip?.(input, limits, mustBeFair);
  if (reason) throw new UserError(reason);
  if (file === undefined) return { input };
  const stem = file.slice(0, file.length - path.extname(file).length);
  const answers = [file, stem]
    .flatMap((start) => [`${start}.out`, `${start}.ans`])
    .find(existsSync);
  if (!answers) return { input };
  const bytes = readFileSync(answers);
  if (!problem.answer) return { input, answer: decode(bytes) };

  // The problem's own answers count, but whoever put others beside an input should hear if they differ.
  const check = await problem.check({ input }, [bytes], signal);
  if (check.verdict !== 'wrong answer') return { input };
  const message = `${path.basename(answers)} is not a right output for ${path.basename(file)}, so it was not used. ${check.message}`;
  return { input, warning: { id: 'answer-file', message } };
}
