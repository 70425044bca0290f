import { Command } from 'commander';
import { Analysis } from '../analysis/analysis';
import { decode } from '../core/text/decode';
import { Refusal } from '../core/refusal';
import { readInput, streamOf } from '../node/input-file';
import { EXIT } from './failure';
import { problemFor, problemOption } from './input';
import { print, report } from './print';

const EXAMPLES = `
Examples:
  stepwise check boards.peg answers.txt
  python3 tanoi.py < disks.tanoi | stepwise check disks.tanoi -`;

export function checkCommand(): Command {
  return new Command('check')
    .description('judge an output against its input')
    .argument('<input>', 'the input, or - for standard input')
    .argument('<output>', 'the output to judge, or - for standard input')
    .addOption(problemOption())
    .addHelpText('after', EXAMPLES)
    .action(check);
}

async function check(
  inputPath: string,
  outputPath: string,
  options: { problem?: string },
): Promise<void> {
  if (inputPath === '-' && outputPath === '-') {
    throw new Refusal('Only one of the two files can be standard input.');
  }
  const problem = problemFor(inputPath, options.problem);
  const input = new Analysis(problem, decode(await readInput(inputPath)), { forOutputOnly: true });
  report(inputPath, input.text, input.diagnostics);
  if (input.errors > 0) {
    process.exitCode = EXIT.refused;
    return;
  }

  const { judgingOf } = await import('../problems/judging-registry');
  const { checkOutput } = await import('../analysis/check-output');
  const checker = judgingOf(problem.id).checker(input);
  const { verdict, message } = await checkOutput(checker, await streamOf(outputPath));
  process.exitCode = verdict === 'accepted' ? EXIT.success : EXIT.negative;
  await print([`${verdict}: ${message}\n`]);
}
