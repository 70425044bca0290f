// The commands for an assignment on disk: `init` and `verify`, and what the others do with `--problem DIR`.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createInterface } from 'node:readline/promises';
import { Command } from 'commander';
import { readInput } from '../../base/node/files';
import { LARGEST_SEED, type Preset } from '../../base/random';
import { decode } from '../../base/text/source';
import { counted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { guessesIn } from '../../format/guesses';
import { Assignment, openAssignment } from '../../judge/assignment/assignment';
import { FORMAT_FILE } from '../../judge/assignment/folder';
import { draftInto, type Replacements } from '../../judge/assignment/layout';
import { type MadeFolder, writeHandout } from '../../judge/assignment/from-handout';
import { answerQuestion } from '../../judge/assignment/question';
import { verify } from '../../judge/assignment/verify';
import { printable } from '../../judge/printable';
import type { JudgeProblem } from '../../judge/problem';
import { Runner, withRunner } from '../../judge/run/runner';
import { interruptibly, type ProblemOptions, withReplacements } from './program';
import { EXIT, nameOf, print, report, StatusLine } from './terminal';

const SIZES: Record<Preset, number> = { sample: 0, edge: 0, easy: 0.2, hard: 1 };
/** The sizes of the inputs that `generate --suite` writes. */
const SUITE = [0, 0, 0, 0, 0.1, 0.1, 0.1, 0.2, 0.2, 0.3, 0.4, 0.6, 1, 1];
const SEEDS_TRIED = 100;

export function initCommand(): Command {
  return new Command('init')
    .description(`draft an assignment's ${FORMAT_FILE} from its handout or its tests`)
    .argument('<folder>', 'a folder of tests, or a new one for the handout that you paste')
    .option(
      '--samples <file>',
      'first make the folder from a handout, or from its samples: text, Markdown, HTML or LaTeX; - for standard input',
    )
    .action(async (folder: string, options: { samples?: string }) => {
      const asks = process.stdin.isTTY && options.samples === undefined && !existsSync(folder);
      if (asks)
        console.error(
          `Paste the handout, with its samples. End with ${process.platform === 'win32' ? 'Ctrl-Z and Enter' : 'Ctrl-D'}.`,
        );
      const pasted = asks ? '-' : options.samples;
      const { files, remarks }: Pick<MadeFolder, 'files' | 'remarks'> =
        pasted === undefined
          ? { files: [[FORMAT_FILE, (await draftInto(folder)).source]], remarks: [] }
          : writeHandout(folder, decode(await readInput(pasted)));
      const hasGuesses = files.some(
        ([name, text]) => name === FORMAT_FILE && guessesIn(text).length > 0,
      );
      const notes = await withRunner(
        async (runner) => (await openAssignment(folder, runner)).notes,
      );
      const shown = (name: string, text: string): string =>
        `Wrote ${path.join(folder, name)}:\n\n${printable(text).replace(/^(?=.)/gm, '    ')}\n`;
      await print([
        ...files.map(([name, text]) => shown(name, text)),
        ...[...notes, ...remarks].map((note) => `${printable(note)}\n`),
        hasGuesses
          ? 'A failure that rests on a line marked "guess" is a question, not a verdict. Correct those lines if you can.\n'
          : '',
        'Put a brute force in the folder as reference.py (or .cpp, .java), and run:\n',
        `    stepwise test PROGRAM --problem ${folder}\n`,
      ]);
    });
}

/** Asks in the terminal whether an input is allowed. True if the answer has changed the assignment. */
export async function askAbout(assignment: JudgeProblem, input: string): Promise<boolean> {
  if (!(assignment instanceof Assignment)) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const typed = await terminal
    .question('Is it allowed? Type y or n, or press Enter to leave it open: ')
    .catch(() => '')
    .finally(() => terminal.close());
  if (!/^(y(es)?|no?)$/i.test(typed.trim())) return false;
  const isAllowed = /y/i.test(typed);
  const file = await answerQuestion(assignment, input, isAllowed);
  await print([
    `${isAllowed ? 'Saved it as the test' : 'Narrowed'} ${path.relative('', file)}.\n\n`,
  ]);
  return true;
}

export function verifyCommand(): Command {
  return withReplacements(new Command('verify'))
    .description("check an assignment itself: its tests, its format, and each submission's verdict")
    .argument('<folder>', 'a folder of tests, or a problem package')
    .action((folder: string, options: Replacements) =>
      withAssignment(folder, options, async (assignment, signal, runner) => {
        const status = new StatusLine();
        let faults = 0;
        await verify(assignment, runner, {
          signal,
          progress: ({ message = '' }) => status.show(printable(message)),
          emit({ kind, message }) {
            status.clear();
            faults += Number(kind === 'fault');
            process.stdout.write(printable(`${kind.padEnd(6)}${message}\n`));
          },
        }).finally(() => status.clear());
        await print([
          `\n${assignment.id} has ${faults > 0 ? counted(faults, 'fault') : 'no faults'}.\n`,
        ]);
        if (faults > 0) process.exitCode = EXIT.negative;
      }),
    );
}

export function solveWith(options: ProblemOptions, file: string): Promise<void> {
  return withAssignment(options.problem!, options, async (assignment, signal) => {
    const input = await inputAt(assignment, file, signal);
    if (input !== undefined) await print([await assignment.solve(input, signal)]);
  });
}

export function validateWith(options: ProblemOptions, files: readonly string[]): Promise<void> {
  return withAssignment(options.problem!, options, async (assignment, signal) => {
    if (assignment.layout.formats.length + assignment.layout.validators.length === 0)
      throw new UserError(
        `${assignment.id} has no ${FORMAT_FILE} and no validator. "stepwise init" drafts a format.`,
      );
    for (const file of files) {
      const bytes = await readInput(file);
      const errors = await assignment.validate(bytes, signal);
      report(file, bytes.toString(), errors);
      await print([`${nameOf(file)}: ${errors.length === 0 ? 'valid' : 'not valid'}\n`]);
      if (errors.length > 0) process.exitCode = EXIT.negative;
    }
  });
}

export function checkWith(
  options: ProblemOptions,
  inputFile: string,
  outputFile: string,
): Promise<void> {
  return withAssignment(options.problem!, options, async (assignment, signal) => {
    const input = await inputAt(assignment, inputFile, signal);
    if (input === undefined) return;
    const testCase = await assignment.caseFor(input, signal);
    const { verdict, message } = await assignment.check(
      testCase,
      [await readInput(outputFile)],
      signal,
    );
    if (verdict !== 'accepted') process.exitCode = EXIT.negative;
    await print([`${verdict}: ${message}\n`]);
  });
}

export function generateWith(
  folder: string,
  {
    preset,
    seed,
    suite,
    ...replacements
  }: Replacements & { preset: Preset; seed: number; suite?: string },
): Promise<void> {
  return withAssignment(folder, replacements, async (assignment, signal) => {
    const generate = async (first: number, size: number): Promise<string> => {
      // A validator may reject what a seed gives. The next tried are far from those that the user might give.
      for (let tried = 0; tried < SEEDS_TRIED; tried++) {
        const made = await assignment.generate?.(
          (first + tried * 1_000_003) % LARGEST_SEED,
          size,
          signal,
        );
        if (made && !made.isPrivate) return made.input;
      }
      await assignment.generate?.(1, 0, signal);
      throw new UserError(
        `No valid input could be made for ${assignment.id}. It needs an ${FORMAT_FILE}, or a generator.`,
      );
    };
    if (suite === undefined) {
      const sample = preset === 'sample' && assignment.tests().find(({ isPrivate }) => !isPrivate);
      if (preset === 'sample' && !sample) throw new UserError(`${assignment.id} has no sample.`);
      return print([
        sample ? (await sample.load(signal)).input : await generate(seed, SIZES[preset]),
      ]);
    }
    await mkdir(suite, { recursive: true });
    for (const [at, size] of SUITE.entries()) {
      const input = await generate(seed * SUITE.length + at, size);
      const answer = await assignment.solve(input, signal);
      // The folder may be the assignment's own, so nothing in it is overwritten.
      const stem = path.join(suite, `seed${seed}-${String(at + 1).padStart(2, '0')}`);
      await writeFile(`${stem}.in`, input, { flag: 'wx' });
      await writeFile(`${stem}.ans`, answer, { flag: 'wx' });
    }
    await print([`Wrote ${counted(SUITE.length, 'input')} and their answers to ${suite}\n`]);
  });
}

function withAssignment(
  folder: string,
  replacements: Replacements,
  work: (assignment: Assignment, signal: AbortSignal, runner: Runner) => Promise<void>,
): Promise<void> {
  return interruptibly((signal) =>
    withRunner(async (runner) =>
      work(await openAssignment(folder, runner, replacements), signal, runner),
    ),
  );
}

/** Undefined if it has an error, which has then been reported. */
async function inputAt(
  assignment: Assignment,
  file: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const text = assignment.inputs.tidied(decode(await readInput(file)));
  const { input, diagnostics } = await assignment.read(text, signal);
  report(file, text, diagnostics);
  if (input === undefined) process.exitCode = EXIT.refused;
  return input;
}
