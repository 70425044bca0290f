// Results in words, for the terminal, the editor and feedback. This file runs anywhere.
import { differOnlyInSpaces, showSpaces } from '../base/text/visible';
import { counted, grouped, listed } from '../base/text/words';
import type { JudgeProblem } from './problem';
import {
  type CompileError,
  type Counterexample,
  countsOf,
  type Diagnosis,
  type Report,
  type RunResult,
  type TestResult,
  type Warning,
} from './results';

const MAX_LINES_SHOWN = 45;
const MAX_CHARACTERS_SHOWN = 1500;
const OUTPUT_LINES_SHOWN = 20;

export function isLargeInput(input: string): boolean {
  return input.length > MAX_CHARACTERS_SHOWN || input.split('\n').length > MAX_LINES_SHOWN;
}

export function inputInWords(problem: JudgeProblem, input: string): string {
  return (
    problem.inputInWords?.(input, isLargeInput(input)) ??
    abridgedLines(input, MAX_LINES_SHOWN).join('\n')
  );
}

export function timeOf(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

export function sizeOf(input: string): string {
  return counted(input.split('\n').length - 1, 'line');
}

/** One row of a table of results. */
export function rowOf(result: TestResult, nameWidth: number): string {
  const { seconds, memoryMiB }: Partial<RunResult> = result.verdict === 'skipped' ? {} : result;
  const time = seconds === undefined ? '' : timeOf(seconds);
  const memory = typeof memoryMiB === 'number' ? `${grouped(Math.ceil(memoryMiB))} MiB` : '';
  const cells = [
    result.name.padEnd(nameWidth),
    result.verdict.padEnd(13),
    time.padStart(7),
    memory.padStart(8),
  ];
  return [...cells, result.message].join('  ');
}

export function totalsOf({ tests, searched, unchecked, verdict }: Report): string {
  const { passed, failed, skipped } = countsOf(tests);
  const some = unchecked && (unchecked === searched ? 'all' : grouped(unchecked));
  const generated = `${counted(searched, 'generated input')}${some ? ` (${some} with no answer to compare with)` : ''}`;
  if (tests.length === 0 && verdict !== 'skipped')
    return verdict === 'accepted' ? `passed ${generated}` : 'failed on a generated input';
  if (passed + failed === 0)
    return `was not judged, as ${skipped > 0 ? 'every test was skipped' : 'it has no tests'}`;
  const ran = counted(passed + failed, 'test');
  const all = passed === 1 ? `passed ${ran}` : `passed all ${ran}`;
  const totals = `${failed > 0 ? `failed ${failed} of ${ran}` : all}${skipped > 0 ? ` (${skipped} more skipped)` : ''}`;
  if (failed === 0 && verdict !== 'accepted') return `${totals}, but failed on a generated input`;
  return searched > 0 && failed === 0 ? `${totals}, and ${generated}` : totals;
}

/** What a pass is worth: the inputs that were tried, what judged them, and what they did not reach. */
export function worthOf({ verdict, searched, unchecked, reach, reference }: Report): string {
  if (verdict !== 'accepted' || !reach) return '';
  const { fewestWords, mostWords, traced, unreached } = reach;
  const sizes = fewestWords === mostWords ? '' : `${grouped(fewestWords)} to `;
  const lines = `${unreached.length === 1 ? 'line' : 'lines'} ${listed(unreached.map(String), 'or', 10)}`;
  return [
    `The generated inputs had ${sizes}${counted(mostWords, 'value')}.`,
    reference && unchecked !== searched && `Their answers came from ${reference}.`,
    !reference &&
      unchecked &&
      'With no reference, they could show only crashes and slowness. Add a brute force as brute.py, or in another language.',
    unreached.length > 0 && `None of the ${grouped(traced)} that were traced reached ${lines}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function cancellationOf(program: string, { tests, searched }: Report): string {
  const { passed, failed } = countsOf(tests);
  const andFailed = failed > 0 ? `, and failed ${grouped(failed)}` : '';
  return `Cancelled. ${program} had passed ${counted(passed + searched, 'input')}${andFailed}.`;
}

export function compileErrorTitle({ standard }: CompileError): string {
  return standard ? `compile error (as ${standard})` : 'compile error';
}

export function warningsOf(warnings: readonly Warning[]): string {
  return warnings.map(({ message }) => `Warning: ${message}\n`).join('');
}

export const GUESSED_FORMAT =
  'This input rests on a guessed format, so it may not be a legal one. The guesses are marked in input.ctd.';

/** Why a program is wrong and where, as far as that is known. */
export function reasonsOf({
  diagnosis,
  lines,
}: Pick<Counterexample, 'diagnosis' | 'lines'>): string {
  const paragraphs = [
    ...(diagnosis ? paragraphsOf(diagnosis) : []),
    ...(lines?.message.split('\n') ?? []),
  ];
  return paragraphs.length > 0 ? `\n${[...new Set(paragraphs)].join('\n')}\n` : '';
}

/** All about a counterexample, as text. */
export function accountOf(counterexample: Counterexample): string {
  const { test, input, result, inputInWords, solutionInWords } = counterexample;
  const why = reasonsOf(counterexample);
  if (counterexample.isWithheld) return `${why}\n${result.verdict} on ${test}, which is private.\n`;
  const { expected, actual } = listingsOf(result, OUTPUT_LINES_SHOWN);
  return [
    why,
    `\nThe smallest failing input found, from ${test}, has ${sizeOf(input)}.\n`,
    counterexample.restsOnGuess ? `${GUESSED_FORMAT}\n` : '',
    `${result.verdict}: ${result.message}\n`,
    blockOf('Input', inputInWords, Infinity),
    blockOf('The input, line by line', showsRawInput(counterexample) ? input : '', Infinity),
    blockOf('A right output', expected),
    blockOf('Why that is right', solutionInWords),
    blockOf("The program's output", actual || '(nothing)'),
    blockOf('Where its output ends', result.detail ?? ''),
    blockOf('Standard error', result.stderr, OUTPUT_LINES_SHOWN),
  ].join('');
}

/** A failure on an input that may not be allowed. */
export function questionOf({ guess, counterexample }: NonNullable<Report['question']>): string {
  const { expected, actual } = listingsOf(counterexample.result, OUTPUT_LINES_SHOWN);
  return [
    `\nA question: is this input allowed? If it is, the program fails on it (${counterexample.result.verdict}).\n`,
    blockOf('Input', counterexample.inputInWords, Infinity),
    blockOf("The reference's output", expected),
    blockOf("The program's output", actual || '(nothing)'),
    `${guess}\nIf it is allowed, save it as a test. If not, narrow the lines marked "guess" in input.ctd.\n`,
  ].join('');
}

/** A labelled input hides its lines, which matter wherever the program may have read them wrongly. */
export function showsRawInput({
  input,
  inputInWords,
  isLarge,
  diagnosis,
}: Counterexample): boolean {
  const isAboutReading =
    !diagnosis || ['answers-late', 'state-kept', 'leftover-line'].includes(diagnosis.id);
  return isAboutReading && !isLarge && inputInWords.trimEnd() !== input.trimEnd();
}

/** The same `most` lines of both outputs, with the first line that differs among them. */
export function listingsOf(
  { expectedOutput, actualOutput }: Pick<RunResult, 'expectedOutput' | 'actualOutput'>,
  most: number,
): Record<'expected' | 'actual', string> {
  const showsSpaces = differOnlyInSpaces(expectedOutput, actualOutput);
  const [expected, actual] = [expectedOutput, actualOutput].map((output) =>
    (showsSpaces ? showSpaces(output).trimEnd() : output).split('\n'),
  );
  const differs = actual.findIndex((line, at) => line !== expected[at]);
  const parting = differs < 0 ? actual.length : differs;
  const first =
    Math.max(expected.length, actual.length) <= most + 1 || parting < most
      ? 0
      : parting - (most >> 1);
  const listed = (lines: string[]): string => {
    const rest = lines.length - first - most;
    return [
      ...(first > 0 ? [`… ${counted(first, 'line')} that are the same in both …`] : []),
      ...lines.slice(first, rest > 1 ? first + most : undefined).map(withinWidth),
      ...(rest > 1 ? [`… ${counted(rest, 'more line')} …`] : []),
    ].join('\n');
  };
  return { expected: listed(expected), actual: listed(actual) };
}

/** A titled, indented block of at most `most` lines; nothing at all for an empty text. */
export function blockOf(title: string, text: string, most = 40): string {
  if (text === '') return '';
  const shown = abridgedLines(text, most).map((line) => `    ${line}\n`);
  return `${title}:\n${shown.join('')}`;
}

/** The first and the last lines of a text, with any long one cut short. */
export function abridgedLines(text: string, most: number): string[] {
  const lines = text.trimEnd().split('\n');
  const hidden = lines.length - most;
  if (hidden > 1) lines.splice(most / 2, hidden, `… ${counted(hidden, 'more line')} …`);
  return lines.map(withinWidth);
}

function withinWidth(line: string): string {
  return line.length > 300 ? `${line.slice(0, 300)}…` : line;
}

/** A diagnosis as paragraphs of plain text, for every place that has no picture. */
export function paragraphsOf({ message, evidence, rule }: Diagnosis): string[] {
  return [message, evidence, ...(rule === undefined ? [] : [`The rule: ${rule}`])];
}

const UNITS = [
  ['year', 31_557_600],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** To two figures, as an estimate deserves no more. */
export function durationOf(seconds: number): string {
  const rounded = (value: number): number => Number(value.toPrecision(2));
  if (seconds > 1000 * UNITS[0][1]) return 'more than a thousand years';
  const unit = UNITS.find(([, length]) => seconds >= 10 * length);
  return `about ${unit ? counted(rounded(seconds / unit[1]), unit[0]) : `${rounded(seconds)} s`}`;
}
