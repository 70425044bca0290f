// From a file to its output: all that a plain `solve FILE` loads.
import { isAscii } from 'node:buffer';
import { MAX_LINES_UNASKED } from '../../base/limits';
import { readInput } from '../../base/node/files';
import { LINE_ENDS, type LineEnd, type LineRange, type Output } from '../../base/output';
import { decode, SourceText } from '../../base/text/source';
import { counted } from '../../base/text/words';
import { UserError } from '../../base/user-error';
import { Analysis } from '../../language/analysis';
import type { Problem } from '../../problems/common/definition';
import { DelayedProgress, EXIT, report } from './terminal';

/** Solves a file and prints its diagnostics. Undefined, with the exit code set, if one is an error. */
export async function analyse(problem: Problem, path: string): Promise<Analysis | undefined> {
  const bytes = await readInput(path);
  const source =
    isAscii(bytes) && !bytes.includes(0) ? SourceText.ofAscii(bytes) : SourceText.of(decode(bytes));
  const reading = Analysis.reading(problem, source, { forOutputOnly: true });
  const analysis = new DelayedProgress().finish('solving', reading);
  report(path, source, analysis.diagnostics);
  if (analysis.errors === 0) return analysis;
  process.exitCode = EXIT.refused;
  return undefined;
}

export interface OutputOptions {
  readonly count?: boolean;
  readonly from?: bigint;
  readonly take?: bigint;
  readonly eol: LineEnd;
}

/** The assignment's output, or the part of it that is asked for. */
export function outputOf(
  analysis: Analysis,
  options: OutputOptions,
): Iterable<Uint8Array | string> {
  if (!analysis.moves && (options.count ?? options.from ?? options.take) !== undefined) {
    throw new UserError(
      `--count, --from and --take are for a list of moves; ${analysis.problem.title} has none.`,
    );
  }
  const output = analysis.output();
  if (options.count) return [`${output.lines}${LINE_ENDS[options.eol]}`];
  return output.chunks(options.eol, rangeOf(output, options));
}

function rangeOf({ lines, noun }: Output, { from, take }: OutputOptions): LineRange {
  if (from !== undefined && from > lines) {
    throw new UserError(`--from is past the end: the solution has ${counted(lines, noun)}.`);
  }
  const skip = (from ?? 1n) - 1n;
  if (take === undefined && lines - skip > MAX_LINES_UNASKED) {
    throw new UserError(
      `The solution has ${counted(lines, noun)}, too many to print unasked. ` +
        'Use --count for the exact number, or --from K --take N for a part.',
    );
  }
  return { skip, take: take ?? lines };
}
