import type { Analysis } from '../../language/analysis';
import { MAX_LINES_UNASKED } from '../../base/limits';
import { LINE_ENDS, type LineEnd, type LineRange, type Output } from '../../base/output';
import { UserError } from '../../base/user-error';
import { counted } from '../../base/text/words';
import { print } from './print';

export interface OutputOptions {
  readonly count?: boolean;
  readonly from?: bigint;
  readonly take?: bigint;
  readonly eol: LineEnd;
}

/** Prints the assignment's output, or the part of it that is asked for. */
export async function printOutput(analysis: Analysis, options: OutputOptions): Promise<void> {
  if (!analysis.moves && (options.count ?? options.from ?? options.take) !== undefined) {
    throw new UserError(
      `--count, --from and --take are for a list of moves; ${analysis.problem.title} has none.`,
    );
  }
  const output = analysis.output();
  if (options.count) return print([`${output.lines}${LINE_ENDS[options.eol]}`]);
  await print(output.chunks(options.eol, rangeOf(output, options)));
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
