import { Command, InvalidArgumentError, Option } from 'commander';
import type { Analysis } from '../../language/analysis';
import { LINE_ENDS } from '../../base/output';
import { analyse } from './analyse';
import { problemFor, problemOption } from './input';
import { explanationAsJson } from './json';
import { type OutputOptions, printOutput } from './output';
import { Patience } from './patience';
import { print } from './print';

interface SolveOptions extends OutputOptions {
  readonly problem?: string;
  readonly json?: boolean;
  readonly explain?: boolean;
}

const EXAMPLES = `
Examples:
  stepwise solve boards.peg
  stepwise solve venue.laptops --explain
  stepwise solve venue.laptops --json
  stepwise solve disks.tanoi --count
  stepwise solve disks.tanoi --from 1000000 --take 20
  python3 generator.py | stepwise solve - --problem peg`;

type Explain = (analysis: Analysis) => Iterable<string>;

/** `explain` is needed only for --explain. */
export function solveCommand(explain?: Explain): Command {
  return new Command('solve')
    .description("print the assignment's exact output for an input")
    .argument('<file>', 'the input, or - for standard input')
    .addOption(problemOption())
    .addOption(
      new Option('--json', 'print the explanation as JSON').conflicts(['count', 'from', 'take']),
    )
    .addOption(
      new Option('--explain', "print each case's steps and reason in words").conflicts([
        'json',
        'count',
        'from',
        'take',
      ]),
    )
    .addOption(
      new Option('--count', 'tanoi: print the number of moves').conflicts(['from', 'take']),
    )
    .option('--from <k>', 'tanoi: start with the k-th move', atLeast(1n))
    .option('--take <n>', 'tanoi: print at most n moves', atLeast(0n))
    .addOption(
      new Option('--eol <end>', 'how lines end').choices(Object.keys(LINE_ENDS)).default('lf'),
    )
    .addHelpText('after', EXAMPLES)
    .action((path: string, options: SolveOptions) => solve(path, options, explain));
}

async function solve(path: string, options: SolveOptions, explain?: Explain): Promise<void> {
  const problem = problemFor(path, options.problem);
  const analysis = await analyse(problem, path);
  if (!analysis) return;
  if (options.json) return print(explanationAsJson(path, analysis, new Patience()));
  if (options.explain && explain) return print(explain(analysis));
  await printOutput(analysis, options);
}

function atLeast(least: bigint): (text: string) => bigint {
  return (text) => {
    if (/^\d+$/.test(text) && BigInt(text) >= least) return BigInt(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  };
}
