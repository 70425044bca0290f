// Faults that a sanitizer, or the language's own exception, names outright.
import type { Diagnosis, RunResult } from '../results';
import type { SanitizerFinding } from '../sanitizer';

const REPORTS: readonly [said: RegExp, id: string, title: string, message: string][] = [
  [/^signed integer overflow/, 'overflow', 'Integer overflow', 'An integer overflows'],
  [
    /index outside|index past|out of bounds|IndexError|IndexOutOf/,
    'index-out-of-range',
    'An index is past the end',
    'An index lies outside its array, list or string',
  ],
  [
    /division by zero|ZeroDivision|by zero|DivideByZero/,
    'division-by-zero',
    'Divides by zero',
    'Something is divided by zero',
  ],
  [
    /invalid literal for int\(\).*: '\S+ \S|NumberFormatException: For input string: "\S+ \S|could not convert string to float: '\S+ \S/,
    'line-for-word',
    'Reads a line where a word is meant',
    'A whole line of several values is taken for one number',
  ],
  [
    /not supported between instances of '(str' and 'int|int' and 'str)|can only concatenate str|unsupported operand type.*'str'/,
    'numbers-as-text',
    'Numbers are kept as text',
    'A text is used as if it were a number',
  ],
  [
    /UnboundLocalError|NameError/,
    'unset-variable',
    'A variable is never set',
    'A name is used before it has been given a value',
  ],
  [
    /EOFError|NoSuchElementException$|No line found|not enough values to unpack|too many values to unpack/,
    'reads-wrongly',
    'Expects other input',
    'Your program expects more values, or fewer, than there are',
  ],
];

export function diagnoseReport(
  result: RunResult,
  finding: SanitizerFinding | undefined,
): Diagnosis | undefined {
  const exception =
    result.verdict === 'runtime error'
      ? result.stderr.split('\n').findLast((line) => /^\S.*(Error|Exception)\b/.test(line))
      : undefined;
  const said = finding?.fault ?? exception;
  const report = REPORTS.find(([pattern]) => pattern.test(said ?? ''));
  if (!report) return undefined;
  const [, id, title, fault] = report;
  const line = finding?.line ?? result.crashLine;
  return {
    id,
    title,
    message: `${fault}${line ? ` at line ${line} of your program` : ''}.`,
    evidence: finding
      ? `On this input, a build with sanitizers stops there: ${finding.fault}.`
      : `On this input, it stops with ${/\w+(Error|Exception)/.exec(said!)?.[0]}.`,
  };
}
