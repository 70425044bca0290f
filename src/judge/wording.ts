// Phrases that the terminal and the editor share.
import { paragraphsOf } from '../problems/common/judging/diagnosis';
import { counted, grouped } from '../base/text/words';
import type { DiagnosedRun } from './diagnosis';
import type { Failure, Outcome, TestResult, Totals } from './report';
import type { CompileError } from './run/program';
import type { Warning } from './warning';

export function timeOf(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

export function sizeOf(input: string): string {
  return counted(input.split('\n').length - 1, 'line');
}

/** One row of a table of results. */
export function rowOf(result: TestResult, nameWidth: number): string {
  const { seconds, memoryMiB }: Partial<Outcome> = result.verdict === 'skipped' ? {} : result;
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

export function totalsOf({ passed, failed, skipped }: Totals): string {
  if (passed + failed === 0)
    return `was not judged, as ${skipped > 0 ? 'every test was skipped' : 'it has no tests'}`;
  const ran = counted(passed + failed, 'test');
  const all = passed === 1 ? `passed ${ran}` : `passed all ${ran}`;
  return `${failed > 0 ? `failed ${failed} of ${ran}` : all}${skipped > 0 ? ` (${skipped} more skipped)` : ''}`;
}

export function cancellationOf(program: string, { passed, failed }: Totals): string {
  const andFailed = failed > 0 ? `, and failed ${grouped(failed)}` : '';
  return `Cancelled. ${program} had passed ${counted(passed, 'input')}${andFailed}.`;
}

export function compileErrorTitle({ standard }: CompileError): string {
  return standard ? `compile error (as ${standard})` : 'compile error';
}

export function warningsOf(warnings: readonly Warning[]): string {
  return warnings.map(({ message }) => `Warning: ${message}\n`).join('');
}

export function accountOf(
  { test, input, outcome }: Failure,
  { diagnosis, inputInWords, solutionInWords }: Omit<DiagnosedRun<Outcome>, 'run'>,
): string {
  return [
    diagnosis ? `\n${paragraphsOf(diagnosis).join('\n')}\n` : '',
    `\nThe smallest failing input found, from ${test}, has ${sizeOf(input)}.\n`,
    `${outcome.verdict}: ${outcome.message}\n`,
    isOnlyEndingWrong(outcome)
      ? 'Its output is right, but it must also end with exit code 0.\n'
      : '',
    blockOf('Input', inputInWords),
    blockOf('A right output', outcome.expectedOutput, 20),
    blockOf('Why that is right', solutionInWords),
    blockOf("The program's output", outcome.actualOutput || '(nothing)', 20),
    blockOf('Standard error', outcome.stderr, 20),
  ].join('');
}

function isOnlyEndingWrong({ verdict, actualOutput, expectedOutput }: Outcome): boolean {
  return verdict === 'runtime error' && actualOutput.trimEnd() === expectedOutput.trimEnd();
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
  return lines.map((line) => (line.length > 300 ? `${line.slice(0, 300)}…` : line));
}
