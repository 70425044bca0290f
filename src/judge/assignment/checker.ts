// Has an assignment's own checker judge an output, as the package format calls an output validator.
import { readFileSync } from 'node:fs';
import { decode } from '../../base/text/source';
import { shortened } from '../../base/text/words';
import { printable } from '../printable';
import { ProblemFault, type TestCase } from '../problem';
import type { Check } from '../results';
import type { ExecutionResult } from '../run/execution';
import type { ProgramFiles } from './layout';
import { ACCEPTS, type AssignmentPrograms, failureOf, LONGEST_REMARK } from './programs';

const REJECTS = 'exit code 43';
const CANNOT_TELL = 'exit code 44';
const UNFINISHED = /^UNFINISHED = True$/m;
export const STARTER_CHECKER = `# Judges an output where several are right. Write is_right, and then set this to False.
UNFINISHED = True

import sys


def is_right(given, answer, output):
    """Each is a list of words: the input, one right output, and the output to judge."""
    return output == answer


given, answer = (open(name).read().split() for name in sys.argv[1:3])
try:
    verdict = is_right(given, answer, sys.stdin.read().split())
except (ValueError, IndexError):
    verdict = False
# 42 accepts the output, 43 rejects it, and 44 leaves it unchecked.
sys.exit(42 if verdict else 44 if UNFINISHED else 43)
`;
const PROTOCOL =
  'A checker is run as "checker INPUT ANSWER FOLDER < OUTPUT", and must exit with 42 to accept the output, or 43 to reject it.';

export interface CheckRequest extends TestCase {
  readonly answer: string;
  readonly output: string;
  readonly isFast?: boolean;
}

/** A warning, if one of the checkers is still the unfilled template. */
export function unfinishedAmong(checkers: readonly ProgramFiles[]): string | undefined {
  const starter = checkers.find(({ file }) => UNFINISHED.test(decode(readFileSync(file))));
  return (
    starter &&
    `Several outputs may be right, and ${starter.name} has not been filled in, so no output is called wrong.`
  );
}

export async function runChecker(
  programs: AssignmentPrograms,
  checker: ProgramFiles,
  request: CheckRequest,
  signal: AbortSignal,
): Promise<Check> {
  const { input, answer, output, checkerArgs = [], worth, isFast } = request;
  const runOn = async (text: string): Promise<ExecutionResult> => {
    // A program on Windows ends its lines with CR LF, where the automarker's would not.
    const run = await programs.run(checker, text.replaceAll('\r\n', '\n'), signal, {
      files: [
        { name: 'test.in', text: input },
        { name: 'test.ans', text: answer },
      ],
      args: ['test.in', 'test.ans', './', ...checkerArgs],
      isFast,
    });
    if (!run.exceeded && [ACCEPTS, REJECTS, CANNOT_TELL].includes(run.failure ?? '')) return run;
    const fault = failureOf(checker, run, input);
    const hasCrashed = run.exceeded ?? run.failure?.startsWith('SIG');
    throw hasCrashed ? fault : new ProblemFault(`${fault.message} ${PROTOCOL}`, input);
  };

  const run = await runOn(output);
  if (run.failure === CANNOT_TELL) {
    const message = `The output is not the given one, and ${checker.name} cannot tell whether it is right too.`;
    return { verdict: 'accepted', isUnchecked: true, message, caseIndex: 0 };
  }
  if (run.failure === REJECTS) {
    const said = fileOf(run, 'teammessage.txt') || fileOf(run, 'judgemessage.txt');
    const message = shortened(printable(said).replace(/\s+/g, ' '), LONGEST_REMARK);
    return {
      verdict: 'wrong answer',
      fault: 'value',
      message: message || 'The checker rejects the output.',
      caseIndex: 0,
    };
  }
  let share = parseFloat(fileOf(run, 'score_multiplier.txt'));
  const points = parseFloat(fileOf(run, 'score.txt'));
  if (Number.isNaN(share) && !Number.isNaN(points)) {
    const most = worth ?? parseFloat(fileOf(await runOn(answer), 'score.txt'));
    if (Number.isNaN(most))
      throw new ProblemFault(
        `${checker.name} gives scores, but the test has no highest score, and its own answer gets none.`,
      );
    share = points / most;
  }
  if (!(share < 1)) return { verdict: 'accepted', message: 'The output is right.', caseIndex: 0 };
  const message = `The output is allowed, and earns ${Math.floor(100 * share)}% of the test's score.`;
  return { verdict: 'accepted', message, caseIndex: 0, score: Math.max(0, share) };
}

function fileOf({ filesMade }: ExecutionResult, name: string): string {
  return filesMade.find((file) => file.name === name)?.text.trim() ?? '';
}
