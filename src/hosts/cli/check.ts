import { Command } from 'commander';
import { streamOf } from '../../base/node/files';
import { UserError } from '../../base/user-error';
import { checkOutput } from '../../problems/common/judging/checker';
import { judgingOf } from '../../problems/judging-registry';
import { analyse } from './analyse';
import { namesAssignment, problemFor, type ProblemOptions, withProblemOptions } from './program';
import { EXIT, print } from './terminal';

const EXAMPLES = `
Examples:
  stepwise check boards.peg answers.txt
  python3 tanoi.py < disks.tanoi | stepwise check disks.tanoi -`;

export function checkCommand(): Command {
  return withProblemOptions(new Command('check'))
    .description('judge an output against its input')
    .argument('<input>', 'the input, or - for standard input')
    .argument('<output>', 'the output to judge, or - for standard input')
    .addHelpText('after', EXAMPLES)
    .action(check);
}

async function check(
  inputPath: string,
  outputPath: string,
  options: ProblemOptions,
): Promise<void> {
  if (inputPath === '-' && outputPath === '-') {
    throw new UserError('Only one of the two files can be standard input.');
  }
  if (namesAssignment(options))
    return (await import('./assignment')).checkWith(options, inputPath, outputPath);
  const problem = problemFor(inputPath, options.problem);
  const input = await analyse(problem, inputPath);
  if (!input) return;

  const checker = judgingOf(problem.id).checker(input);
  const { verdict, message, detail } = await checkOutput(checker, await streamOf(outputPath));
  process.exitCode = verdict === 'accepted' ? EXIT.success : EXIT.negative;
  await print([`${verdict}: ${message}\n${detail ? `${detail.trimEnd()}\n` : ''}`]);
}
