// The warnings that a program earns by how it runs.
import { grouped } from '../base/text/words';
import type { Limits } from './limits';
import { type JudgeProblem, ProblemFault, UnsoundAnswer } from './problem';
import type { SourceLine, TestResult, Warning } from './results';
import type { SanitizerFinding } from './sanitizer';
import { JudgedProgram } from './verdict';
import { inputInWords, timeOf } from './wording';

/** What automarkers commonly allow. */
const USUAL_MEMORY_MIB = 256;
const MAX_COMPILER_WARNINGS = 5;
/** These are nearly always bugs, so remarks on style must not crowd them out. */
export const SERIOUS_WARNING =
  /-W(return-type|(maybe-)?uninitialized|array-bounds|format|aggressive-loop|overflow|parentheses|int-conversion|misleading|empty-body|infinite-recursion)/;

/** From the tests that a program passed. A time limit that is not yet measured gives no warning. */
export function usageWarnings(
  results: readonly TestResult[],
  { limits, printsByteOrderMark, needsLargeStack }: JudgedProgram,
  problem: JudgeProblem,
  isTimeLimitKnown: boolean,
): Warning[] {
  const passed = results.flatMap((result) => (result.verdict === 'accepted' ? result : []));
  const slowest = passed.toSorted((a, b) => b.seconds - a.seconds).at(0);
  const largest = passed.toSorted((a, b) => (b.memoryMiB ?? 0) - (a.memoryMiB ?? 0)).at(0);
  const warnings = [
    ...(printsByteOrderMark ? [MARKED_OUTPUT] : []),
    ...(needsLargeStack ? [LARGE_STACK] : []),
  ];
  const rebroken = passed.find(({ breaksLinesElsewhere }) => breaksLinesElsewhere);
  if (rebroken) {
    const message = `On ${rebroken.name}, its words are right, but its lines do not end where the answer's do. An automarker may not accept that.`;
    warnings.push({ id: 'line-breaks', message });
  }
  if (isTimeLimitKnown && slowest && slowest.seconds > limits.seconds / 2) {
    const message =
      `It took ${timeOf(slowest.seconds)} on ${slowest.name}, over half of the time limit of ${limits.seconds} s. ` +
      'The automarker may be slower than this machine.';
    warnings.push({ id: 'time', message });
  }
  if (!problem.limits?.memoryMiB && largest?.memoryMiB && largest.memoryMiB > USUAL_MEMORY_MIB) {
    const message =
      `It needed ${grouped(Math.ceil(largest.memoryMiB))} MiB of memory on ${largest.name}. ` +
      `Automarkers often allow only ${USUAL_MEMORY_MIB} MiB.`;
    warnings.push({ id: 'memory', message });
  }
  return warnings;
}

const MARKED_OUTPUT: Warning = {
  id: 'output-encoding',
  message:
    'Its output starts with a byte-order mark, which does not show, and which an automarker may ' +
    'take for part of the first answer. Write the output without one.',
};

const LARGE_STACK: Warning = {
  id: 'stack',
  message:
    'It needs a larger stack than a program usually gets, for deep recursion or a large local array. ' +
    'Stepwise gives it one, as contest judges do. Run by hand, or on another automarker, it may crash.',
};

export const NOTHING_TO_TRY: Warning = {
  id: 'assignment',
  message:
    'No more inputs were tried, as the assignment has no format or generator that Stepwise can make them from.',
};

/** A private test gives no `input`. */
export function slowWarning(
  test: string,
  input: string | undefined,
  problem: JudgeProblem,
  limits: Limits,
): Warning {
  const described =
    input === undefined ? '' : ` ${inputInWords(problem, input).replaceAll('\n', ' ')}`;
  const message =
    `It took more than ${limits.seconds} s on the test ${test}, which the assignment's bounds allow, ` +
    `though the automarker may have nothing like it.${described}`;
  return { id: 'slow', message, input };
}

export function assignmentFault(fault: ProblemFault): Warning {
  const { message, input } = fault;
  const effect =
    fault instanceof UnsoundAnswer ? 'Some inputs were not counted, for' : 'The search stopped at';
  return {
    id: 'assignment',
    message: `${effect} a fault of the assignment, not of your program. ${message}`,
    input,
  };
}

export function compilerWarnings(remarks: readonly SourceLine[]): Warning[] {
  const rank = ({ message }: SourceLine): number => Number(!SERIOUS_WARNING.test(message));
  return remarks
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MAX_COMPILER_WARNINGS)
    .map(({ line, message }) => ({
      id: 'compiler-warning',
      message: `The compiler warns of line ${line}: ${message}`,
      line,
    }));
}

export function undefinedBehaviour({ line, fault, input }: SanitizerFinding): Warning {
  const message =
    `A build with sanitizers stops at line ${line}: ${fault}. ` +
    'What happens there can differ from one machine to the next.';
  return { id: 'undefined-behaviour', message, line, input };
}
