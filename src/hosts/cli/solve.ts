// The command `solve`, with its options and its JSON.
import { Command, InvalidArgumentError, Option } from 'commander';
import { LINE_ENDS } from '../../base/output';
import { Diagnostics } from '../../base/text/diagnostics';
import { grouped } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { finish } from '../../base/work';
import type { Analysis } from '../../language/analysis';
import { analyse, outputOf, type OutputOptions } from './analyse';
import { namesAssignment, problemFor, type ProblemOptions, withProblemOptions } from './program';
import { DelayedProgress, EXIT, print, report } from './terminal';

interface SolveOptions extends OutputOptions, ProblemOptions {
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

export function solveCommand(): Command {
  return withProblemOptions(new Command('solve'))
    .description("print the assignment's exact output for an input")
    .argument('<file>', 'the input, or - for standard input')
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
    .action(solve);
}

async function solve(path: string, options: SolveOptions): Promise<void> {
  if (namesAssignment(options)) {
    if (
      options.json ??
      options.explain ??
      options.count ??
      options.from ??
      options.take ??
      options.eol !== 'lf'
    )
      throw new UserError("For an assignment, solve only prints its reference's output.");
    return (await import('./assignment')).solveWith(options, path);
  }
  const problem = problemFor(path, options.problem);
  const analysis = await analyse(problem, path);
  if (!analysis) return;
  if (options.json) return print(explanationAsJson(path, analysis, new DelayedProgress()));
  if (options.explain) return print((await import('./explain')).explanationInWords(analysis));
  await print(outputOf(analysis, options));
}

function atLeast(least: bigint): (text: string) => bigint {
  return (text) => {
    if (/^\d+$/.test(text) && BigInt(text) >= least) return BigInt(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  };
}

const CHUNK = 1 << 16;
/** A long file of short cases has few different ones, and each is explained once. */
const LONGEST_KEPT = 20;
const MAX_KEPT = 10_000;

/** `solve --json`, a case at a time, as the whole may be longer than a string can be. */
function* explanationAsJson(
  path: string,
  analysis: Analysis,
  progress: DelayedProgress,
): Generator<string> {
  const { problem, cases } = analysis;
  const kept = new Map<string, string>();
  let json = `{"problem":${JSON.stringify(problem.id)},"cases":[`;
  for (let index = 0; index < cases.length; index++) {
    const text = analysis.textOfCase(index);
    let entry = kept.get(text);
    if (entry === undefined) {
      entry = JSON.stringify(explainCase(path, analysis, index));
      if (text.length <= LONGEST_KEPT && kept.size < MAX_KEPT) kept.set(text, entry);
    }
    json += `${index > 0 ? ',' : ''}\n${entry}`;
    if (json.length < CHUNK) continue;
    progress.show(() => `explaining case ${grouped(index + 1)} of ${grouped(cases.length)}`);
    yield json;
    json = '';
  }
  progress.clear();
  yield `${json}\n]}\n`;
}

/** A case that is past the limit for explaining still has its answer. */
function explainCase(path: string, analysis: Analysis, index: number): object {
  try {
    return finish(analysis.solutionOf(index).explain());
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const diagnostics = new Diagnostics();
    diagnostics.error('limit', analysis.cases.span(index), error.message);
    report(path, analysis.source, diagnostics.list);
    process.exitCode = EXIT.refused;
    return { answer: analysis.cases.answer(index) };
  }
}
