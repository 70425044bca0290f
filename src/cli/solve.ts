import { Command, InvalidArgumentError, Option } from 'commander';
import { Analysis } from '../analysis/analysis';
import { decode } from '../core/text/decode';
import { Diagnostics } from '../core/text/diagnostics';
import { MAX_LINES_UNASKED } from '../core/limits';
import { Refusal } from '../core/refusal';
import { LINE_ENDS, type LineEnd, type LineRange, type Output } from '../core/output';
import { counted } from '../core/text/words';
import { finish } from '../core/work';
import { readInput } from '../node/input-file';
import { EXIT } from './failure';
import { problemFor, problemOption } from './input';
import { print, report } from './print';

interface SolveOptions {
  readonly problem?: string;
  readonly json?: boolean;
  readonly count?: boolean;
  readonly from?: bigint;
  readonly take?: bigint;
  readonly eol: LineEnd;
}

const JSON_CHUNK = 1 << 16;

const EXAMPLES = `
Examples:
  stepwise solve boards.peg
  stepwise solve venue.laptops --json
  stepwise solve disks.tanoi --count
  stepwise solve disks.tanoi --from 1000000 --take 20
  python3 generator.py | stepwise solve - --problem peg`;

export function solveCommand(): Command {
  return new Command('solve')
    .description("print the assignment's exact output for an input")
    .argument('<file>', 'the input, or - for standard input')
    .addOption(problemOption())
    .addOption(
      new Option('--json', 'print the explanation as JSON').conflicts(['count', 'from', 'take']),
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
  const problem = problemFor(path, options.problem);
  if (problem.holdsManyCases && (options.count ?? options.from ?? options.take) !== undefined) {
    throw new Refusal(
      `--count, --from and --take are for a list of moves; ${problem.title} has none.`,
    );
  }
  const analysis = new Analysis(problem, decode(await readInput(path)), { forOutputOnly: true });
  report(path, analysis.text, analysis.diagnostics);

  if (analysis.errors > 0) process.exitCode = EXIT.refused;
  else if (options.json) await print(explanation(path, analysis));
  else if (options.count) await print([`${analysis.cases.answer(0)}${LINE_ENDS[options.eol]}`]);
  else {
    const output = analysis.output();
    await print(output.chunks(options.eol, rangeOf(output, options)));
  }
}

function rangeOf({ lines, noun }: Output, { from, take }: SolveOptions): LineRange {
  if (from !== undefined && from > lines) {
    throw new Refusal(`--from is past the end: the solution has ${counted(lines, noun)}.`);
  }
  const skip = (from ?? 1n) - 1n;
  if (take === undefined && lines - skip > MAX_LINES_UNASKED) {
    throw new Refusal(
      `The solution has ${counted(lines, noun)}, too many to print unasked. ` +
        'Use --count for the exact number, or --from K --take N for a part.',
    );
  }
  return { skip, take: take ?? lines };
}

/** A case at a time, as the whole may be longer than a string can be. */
function* explanation(path: string, analysis: Analysis): Generator<string> {
  const { problem, cases } = analysis;
  let json = `{"problem":${JSON.stringify(problem.id)},"cases":[`;
  for (let index = 0; index < cases.length; index++) {
    json += `${index > 0 ? ',' : ''}\n${JSON.stringify(explainCase(path, analysis, index))}`;
    if (json.length < JSON_CHUNK) continue;
    yield json;
    json = '';
  }
  yield `${json}\n]}\n`;
}

/** A case that is past the limit for explaining still has its answer. */
function explainCase(path: string, analysis: Analysis, index: number): object {
  try {
    return finish(analysis.solutionOf(index).explain());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const diagnostics = new Diagnostics();
    diagnostics.error('limit', analysis.cases.span(index), error.message);
    report(path, analysis.text, diagnostics.list);
    process.exitCode = EXIT.refused;
    return { answer: analysis.cases.answer(index) };
  }
}

function atLeast(least: bigint): (text: string) => bigint {
  return (text) => {
    if (/^\d+$/.test(text) && BigInt(text) >= least) return BigInt(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  };
}
