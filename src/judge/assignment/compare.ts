// The package format's default comparison of an output with the answer: word by word, with its flags.
import { grouped, quoted, shortened } from '../../base/text/words';
import { spelledOut } from '../output';
import { ProblemFault } from '../problem';
import type { Check } from '../results';

const WORD = /[^ \t\n\r\v\f]+/g;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const SWITCHES = ['case_sensitive', 'space_change_sensitive'];
const TOLERANCES = ['float_tolerance', 'float_absolute_tolerance', 'float_relative_tolerance'];
const LONGEST_LABELLED = 100_000;

/** `cases` is how many the input holds, which share the answer's lines evenly. */
export function compareOutput(
  output: string,
  answer: string,
  flags: readonly string[],
  cases = 1,
): Check {
  const isSame = comparisonFor(flags);
  const [printed, expected] = [new RegExp(WORD), new RegExp(WORD)];
  const linesBefore = (text: string, offset: number): number =>
    text.slice(0, offset).split('\n').length - 1;
  let [got, wanted] = [printed.exec(output), expected.exec(answer)];
  while (got && wanted && isSame(got[0], wanted[0]))
    [got, wanted] = [printed.exec(output), expected.exec(answer)];

  if (!got && !wanted) {
    // The last line end, and the kind of line end, depend on the system rather than the program.
    const spacesOf = (text: string): string =>
      text.replace(WORD, '.').replaceAll('\r\n', '\n').replace(/\n$/, '');
    if (flags.includes('space_change_sensitive') && spacesOf(output) !== spacesOf(answer))
      return {
        verdict: 'wrong layout',
        message:
          'The words are right, but this problem also minds the spaces and line ends between them.',
        caseIndex: 0,
      };
    return { verdict: 'accepted', message: 'The output is right.', caseIndex: 0 };
  }
  if (isOnlyLabelled(output, answer, isSame))
    return {
      verdict: 'wrong layout',
      message: `The numbers are right, but the output also has ${spelledOut(/[^\d\s.-][^\d\n]*/.exec(output)![0].trim())}. Print nothing but the answer.`,
      caseIndex: 0,
    };

  const lines = linesBefore(answer.trimEnd(), Infinity) + 1;
  const caseIndex = Math.min(
    cases - 1,
    Math.floor((linesBefore(answer, wanted?.index ?? Infinity) * cases) / lines),
  );
  const wrong = (fault: string, message: string): Check => ({
    verdict: 'wrong answer',
    fault,
    message,
    caseIndex,
  });
  const shown = ([word]: RegExpExecArray): string =>
    NUMBER.test(word) ? shortened(word) : spelledOut(word);
  if (!got)
    return wrong(
      'missing',
      `Expected ${shown(wanted!)}, but the output ${output.trim() === '' ? 'is empty' : 'ends there'}.`,
    );
  const line = `Line ${grouped(linesBefore(output, got.index) + 1)}`;
  if (!wanted)
    return wrong('extra', `${line}: the output goes on after the answer, with ${shown(got)}.`);
  const remark = got[0].toLowerCase() === wanted[0].toLowerCase() ? ' Capital letters matter.' : '';
  return wrong('value', `${line}: expected ${shown(wanted)}, got ${shown(got)}.${remark}`);
}

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function isNumber(word: string): boolean {
  return NUMBER.test(word);
}

function comparisonFor(flags: readonly string[]): (got: string, wanted: string) => boolean {
  const unknown = flags.find((flag, at) =>
    TOLERANCES.includes(flags[at - 1])
      ? !NUMBER.test(flag)
      : !SWITCHES.includes(flag) && !(TOLERANCES.includes(flag) && at + 1 < flags.length),
  );
  if (unknown !== undefined)
    throw new ProblemFault(
      `The comparison of outputs cannot use ${quoted(unknown)} in the flags "${flags.join(' ')}".`,
    );
  const [both, absolute = both, relative = both] = TOLERANCES.map((name) =>
    flags.includes(name) ? Number(flags[flags.lastIndexOf(name) + 1]) : undefined,
  );
  const folded = (word: string): string =>
    flags.includes('case_sensitive')
      ? word
      : word.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return (got, wanted) => {
    if (got === wanted) return true;
    if ((absolute ?? relative) === undefined || !NUMBER.test(wanted))
      return folded(got) === folded(wanted);
    const error = NUMBER.test(got) ? Math.abs(Number(got) - Number(wanted)) : NaN;
    return (
      error <= (absolute ?? -1) ||
      (relative !== undefined && error <= relative * Math.abs(Number(wanted)))
    );
  };
}

/** Such as "Enter a number: The sum is 7", where the answer is "7". */
function isOnlyLabelled(
  output: string,
  answer: string,
  isSame: (got: string, wanted: string) => boolean,
): boolean {
  if (
    output.length > LONGEST_LABELLED ||
    !/[a-z]{3}/i.test(output) ||
    /\b(nan|inf|none|null)\b/i.test(output)
  )
    return false;
  const [numbers, wanted] = [output.match(/-?\d+(\.\d+)?/g) ?? [], wordsIn(answer)];
  return (
    wanted.length > 0 &&
    numbers.length === wanted.length &&
    numbers.every((number, at) => isSame(number, wanted[at]))
  );
}
