// Compares an output with the answer, where an assignment has no checker.
import { isEqual } from 'es-toolkit';
import { lineAt } from '../../base/text/lines';
import { showSpaces, SPACES_LEGEND } from '../../base/text/visible';
import { grouped, quoted, shortened, UNDECODABLE } from '../../base/text/words';
import { spelledOut } from '../output';
import { ProblemFault } from '../problem';
import type { Check } from '../results';

export const COMPARE_MODES = ['words', 'lines', 'exact', 'numbers', 'any-order'] as const;
export type CompareMode = (typeof COMPARE_MODES)[number];

export interface Comparison {
  /** `spaces` is a package's `space_change_sensitive`: exact, but for the last line end. */
  readonly mode: CompareMode | 'spaces';
  readonly ignoresCase: boolean;
  readonly absolute?: number;
  readonly relative?: number;
  /** A tolerance also holds for a number inside a word, as in `(1.5,`. A package's does not. */
  readonly looksInsideWords?: boolean;
  /** Decimals may differ in their last digit, or by this share, as a reference's own may be out by that. */
  readonly roundingError?: number;
}

const WORD = /[^ \t\n\r\v\f]+/g;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const NUMBER_IN_TEXT = /((?:(?<![\w.])-)?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/gi;
const SWITCHES = ['case_sensitive', 'space_change_sensitive'];
const TOLERANCES = ['float_tolerance', 'float_absolute_tolerance', 'float_relative_tolerance'];
const LONGEST_LABELLED = 100_000;
const ACCEPTED: Check = { verdict: 'accepted', message: 'The output is right.', caseIndex: 0 };

/** What the flags of the package format's default validator ask for. */
export function comparisonFrom(flags: readonly string[]): Comparison {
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
  return {
    mode: flags.includes('space_change_sensitive') ? 'spaces' : 'words',
    ignoresCase: !flags.includes('case_sensitive'),
    absolute,
    relative,
  };
}

/** Completes "Outputs are compared …". */
export function comparisonInWords({ mode, ignoresCase, absolute, relative }: Comparison): string {
  const how = {
    words: 'word by word, whatever the spaces and line ends',
    lines: 'line by line, and only the spaces at the ends of lines do not count',
    exact: 'exactly, with every space and line end',
    spaces: 'with every space and line end but the last',
    numbers: 'by their numbers alone',
    'any-order': 'line by line, with the lines in any order',
  }[mode];
  const tolerance = absolute ?? relative;
  return (
    how +
    (ignoresCase && mode !== 'numbers' ? ', in any letter case' : '') +
    (tolerance === undefined ? '' : `, with a tolerance of ${tolerance}`)
  );
}

/** Whether some answers are drawings or aligned tables, so that their layout is part of the task. */
export function showLayout(answers: readonly string[]): boolean {
  const all = answers.map((answer) => linesOf(typed(answer)).filter(Boolean));
  const isDrawn = (lines: string[]): boolean =>
    lines.length > 1 &&
    (new Set(lines.map((line) => line.search(/\S/))).size > 1 ||
      lines.filter((line) => /\S {2,}\S/.test(line)).length > 1 ||
      lines.filter((line) => /^[^\p{L}]*[*#@|_\\][^\p{L}]*$|^[.xo -]{3,}$/iu.test(line)).length >
        1);
  const isTriangle = (lines: string[]): boolean => {
    const widths = lines.map((line) => wordsIn(line).length);
    const step = widths[1] - widths[0];
    return step !== 0 && widths.every((width, at) => width === widths[0] + at * step);
  };
  const tall = all.filter(({ length }) => length > 2);
  return all.some(isDrawn) || (tall.some(({ length }) => length > 3) && tall.every(isTriangle));
}

/** `cases` is how many the input holds, which share the answer's lines evenly. */
export function compareOutput(
  printed: string,
  expected: string,
  comparison: Comparison,
  cases = 1,
): Check {
  const [output, answer] = [printed, expected].map((text) => plainFor(comparison, typed(text)));
  if (output === answer) return ACCEPTED;
  const { mode } = comparison;
  if (mode === 'any-order') return compareInAnyOrder(output, answer, comparison);
  const difference = firstDifference(output, answer, comparison);
  if (difference) {
    const lines = lineAt(answer.trimEnd(), Infinity);
    const line = lineAt(answer, difference.wanted?.index ?? Infinity) - 1;
    const caseIndex = Math.min(cases - 1, Math.floor((line * cases) / lines));
    return (
      labelledOutput(output, answer, comparison) ?? { ...wrongWord(output, difference), caseIndex }
    );
  }
  if (mode === 'numbers') return ACCEPTED;
  if (mode !== 'words') return compareSpacing(output, answer, mode);
  const [got, wanted] = [output, answer].map((text) =>
    linesOf(text).map((line) => wordsIn(line).length),
  );
  return isEqual(got, wanted) ? ACCEPTED : { ...ACCEPTED, breaksLinesElsewhere: true };
}

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function isNumber(word: string): boolean {
  return NUMBER.test(word);
}

/** As a keyboard would give a text that was pasted from a page, or saved on Windows. */
export function typed(text: string): string {
  return text
    .replace(/\r+\n|\r/g, '\n')
    .replace(/[\u00a0\u2002-\u200a\u202f]/g, ' ')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\u2212|(?<![\p{L}\d])\u2013(?=\d)/gu, '-');
}

/** A word processor curls quotes. Among numbers, a debt's minus may stand before its currency. */
function plainFor({ mode }: Comparison, text: string): string {
  if (mode === 'numbers') return text.replace(/-([$£€])(?=\d)/g, '$1-');
  return mode === 'exact' ? text : text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

interface Difference {
  readonly got: RegExpExecArray | null;
  readonly wanted: RegExpExecArray | null;
}

function firstDifference(output: string, answer: string, by: Comparison): Difference | undefined {
  const printed = new RegExp(by.mode === 'numbers' ? NUMBER_IN_TEXT : WORD);
  const expected = new RegExp(printed);
  for (;;) {
    const got = printed.exec(output);
    const wanted = expected.exec(answer);
    if (!got && !wanted) return undefined;
    if (!got || !wanted || !isSameWord(got[0], wanted[0], by)) return { got, wanted };
  }
}

function isSameWord(got: string, wanted: string, by: Comparison): boolean {
  if (got === wanted || (by.ignoresCase && got.toLowerCase() === wanted.toLowerCase())) return true;
  if (isNumber(got) && isNumber(wanted)) return isSameNumber(got, wanted, by);
  if (!by.looksInsideWords) return false;
  const [ours, theirs] = [got, wanted].map((word) => word.split(NUMBER_IN_TEXT));
  return (
    ours.length > 1 &&
    ours.length === theirs.length &&
    ours.every((part, at) => isSameWord(part, theirs[at], by))
  );
}

function isSameNumber(got: string, wanted: string, by: Comparison): boolean {
  const { absolute, relative, roundingError } = by;
  const error = Math.abs(Number(got) - Number(wanted));
  const size = Math.abs(Number(wanted));
  if ((absolute ?? relative) !== undefined)
    return error <= (absolute ?? -1) || (relative !== undefined && error <= relative * size);
  const [ours, theirs] = [got, wanted].map((word) => /\.(\d+)$/.exec(word)?.[1].length);
  if (by.mode === 'numbers' && error === 0 && size <= Number.MAX_SAFE_INTEGER) return true;
  if (roundingError === undefined || theirs === undefined) return false;
  // Python prints all of a double's digits, so there the length too depends on the rounding.
  const hasSameDigits = ours === theirs || Math.max(ours ?? 0, theirs) > 12;
  const lastDigit = ours === theirs ? 1.5 * 10 ** -theirs : 1e-12;
  return hasSameDigits && error <= Math.max(lastDigit, roundingError * size);
}

function wrongWord(output: string, { got, wanted }: Difference): Omit<Check, 'caseIndex'> {
  const verdict = 'wrong answer';
  const shown = ([word]: RegExpExecArray): string =>
    isNumber(word) ? shortened(word) : spelledOut(word);
  if (!got) {
    const ending = output.trim() === '' ? 'is empty' : 'ends there';
    const message = `Expected ${shown(wanted!)}, but the output ${ending}.`;
    return { verdict, fault: 'missing', message };
  }
  const line = `Line ${grouped(lineAt(output, got.index))}`;
  if (!wanted) {
    const message = `${line}: the output goes on after the answer, with ${shown(got)}.`;
    return { verdict, fault: 'extra', message };
  }
  let message = `${line}: expected ${shown(wanted)}, got ${shown(got)}.`;
  if (got[0].toLowerCase() === wanted[0].toLowerCase()) message += ' Capital letters matter.';
  if (got[0].includes(UNDECODABLE))
    message += ' That is not UTF-8. If the program is saved as Windows-1252, save it as UTF-8.';
  return { verdict, fault: 'value', message };
}

/** For two texts whose words are the same. */
function compareSpacing(output: string, answer: string, mode: Comparison['mode']): Check {
  const [got, wanted] = [output, answer].map((text) => {
    if (mode === 'lines') return linesOf(text);
    return (mode === 'spaces' ? text.replace(/\n$/, '') : text).split(/(?<=\n)/);
  });
  const spacesOf = (line?: string): string | undefined => line?.replace(WORD, '.');
  const longer = got.length > wanted.length ? got : wanted;
  const at = longer.findIndex((_, line) => spacesOf(got[line]) !== spacesOf(wanted[line]));
  if (at < 0) return ACCEPTED;
  const shown = (line?: string): string =>
    line === undefined ? 'no line' : `"${shortened(showSpaces(line).trimEnd(), 60)}"`;
  return {
    verdict: 'wrong layout',
    fault: 'spacing',
    message: `The words are right, but their layout counts. Line ${grouped(at + 1)}: expected ${shown(wanted[at])}, got ${shown(got[at])}. ${SPACES_LEGEND}`,
    caseIndex: 0,
  };
}

function compareInAnyOrder(output: string, answer: string, by: Comparison): Check {
  const [got, wanted] = [output, answer].map((text) =>
    linesOf(text)
      .map((line) => wordsIn(line).join(' '))
      .filter(Boolean),
  );
  const unmatched = new Map<string, number>();
  const keyOf = (line: string): string => (by.ignoresCase ? line.toLowerCase() : line);
  for (const line of wanted) unmatched.set(keyOf(line), (unmatched.get(keyOf(line)) ?? 0) + 1);
  const wrong = (fault: string, message: string): Check => ({
    verdict: 'wrong answer',
    fault,
    message,
    caseIndex: 0,
  });
  for (const line of got) {
    const match = unmatched.has(keyOf(line))
      ? keyOf(line)
      : [...unmatched.keys()].find((other) => !firstDifference(line, other, by));
    if (match === undefined)
      return wrong('value', `The output has a line ${spelledOut(line)} that the answer does not.`);
    if (unmatched.get(match) === 1) unmatched.delete(match);
    else unmatched.set(match, unmatched.get(match)! - 1);
  }
  const [missing] = unmatched.keys();
  return missing === undefined
    ? ACCEPTED
    : wrong('missing', `The output lacks the line ${spelledOut(missing)}.`);
}

/** Such as "Enter a number: The sum is 7", where the answer is "7". */
function labelledOutput(output: string, answer: string, by: Comparison): Check | undefined {
  const hasLabel =
    output.length <= LONGEST_LABELLED &&
    /[a-z]{3}/i.test(output) &&
    !/\b(nan|inf|none|null)\b/i.test(output);
  const wanted = wordsIn(answer);
  const numbers = (hasLabel && output.match(/-?\d+(\.\d+)?/g)) || [];
  const isRight =
    numbers.length > 0 &&
    numbers.length === wanted.length &&
    numbers.every((number, at) => isSameWord(number, wanted[at], by));
  if (!isRight) return undefined;
  const label = spelledOut(/[^\d\s.-][^\d\n]*/.exec(output)![0].trim());
  const message = `The numbers are right, but the output also has ${label}. Print nothing but the answer.`;
  return { verdict: 'wrong layout', message, caseIndex: 0 };
}

/** Without the spaces at their ends, and without blank ones at the end. */
function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());
}
