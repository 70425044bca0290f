// What the commands share: the top-level command, the option --problem, and Ctrl-C.
import { constants } from 'node:os';
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { listed } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import type { Replacements } from '../../judge/assignment/layout';
import { catalog, isBuiltIn } from '../../problems/catalog';
import type { Problem } from '../../problems/common/definition';
import { problemById, problemOfFile } from '../../problems/registry';
import { EXIT, explainFailure, isClosedPipe, nameOf } from './terminal';
import { existsSync } from 'node:fs';

export function runProgram(commands: readonly Command[]): void {
  const titles = catalog.map(({ title }) => title);
  const extensions = catalog.map(({ id }) => `.${id}`);
  const footer = `
The problem comes from the file's extension (${listed(extensions, 'or')}), or from --problem.
Exit codes: 0 success; 1 a negative verdict; 2 bad input, bad usage or a refusal.`;

  const program = new Command('stepwise')
    .description(`Tests a program for any assignment, and solves ${listed(titles, 'and')}.`)
    .version(version)
    .addHelpText('after', footer)
    .showHelpAfterError('Add --help for the usage.')
    .exitOverride();
  // A command with no description is not for people, so the help leaves it out.
  for (const command of commands)
    program.addCommand(command.copyInheritedSettings(program), { hidden: !command.description() });

  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (!isClosedPipe(error)) process.exit(explainFailure(error));
  });
  // A stream or a thread can fail outside any call that is awaited, as when the disk fills up.
  process.on('uncaughtException', (error) => process.exit(explainFailure(error)));
  program.parseAsync().catch((error: unknown) => {
    if (!(error instanceof CommanderError)) process.exitCode = explainFailure(error);
    // Commander has already printed its own message, or the help.
    else process.exitCode = error.exitCode === 0 ? EXIT.success : EXIT.refused;
  });
}

export interface ProblemOptions extends Replacements {
  readonly problem?: string;
}

export function withProblemOptions(command: Command): Command {
  const ids = catalog.map(({ id }) => id);
  return withReplacements(
    command.option('--problem <name>', `${listed(ids, 'or')}, or an assignment's folder or zip`),
  );
}

export function withReplacements(command: Command): Command {
  return command
    .option('--reference <file>', "a right program, in the place of the assignment's own")
    .option('--generator <file>', 'a program that is given a seed and prints an input')
    .option('--format <file>', "the input's format, in checktestdata");
}

/** Whether the problem is an assignment on disk. Only such a one takes the options that replace its parts. */
export function namesAssignment({
  problem,
  reference,
  generator,
  format,
}: ProblemOptions): boolean {
  if (problem !== undefined && !isBuiltIn(problem)) {
    if (existsSync(problem)) return true;
    const ids = listed(
      catalog.map(({ id }) => id),
      'and',
    );
    throw new UserError(`There is no folder named ${problem}. The built-in problems are ${ids}.`);
  }
  if ((reference ?? generator ?? format) === undefined) return false;
  throw new UserError(
    "--reference, --generator and --format are for an assignment's folder. Name one with --problem.",
  );
}

export function problemFor(path: string, named: string | undefined): Problem {
  const problem = named === undefined ? problemOfFile(path) : problemById(named);
  if (problem) return problem;
  const ids = catalog.map(({ id }) => id);
  throw new UserError(
    `Which problem is ${nameOf(path)}? Add --problem ${listed(ids, 'or')}, or --problem with an assignment's folder.`,
  );
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const EXIT_BY_SIGNAL = 128;

/** Turns Ctrl-C and its kin into a cancellation, so that the work cleans up before Node exits. */
export async function interruptibly(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const interrupt = (name: NodeJS.Signals): void => controller.abort(constants.signals[name]);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
  if (signal.aborted) process.exitCode = EXIT_BY_SIGNAL + signal.reason;
}
