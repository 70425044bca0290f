// Phrases that the terminal and the editor share.
import { counted } from '../core/text/words';
import type { Failure, Report, TestResult } from './report';

export function timeOf(seconds: number): string {
  return `${seconds.toFixed(2)} s`;
}

export function sizeOf(input: string): string {
  return counted(input.split('\n').length - 1, 'line');
}

/** One row of a table of results. */
export function rowOf(result: TestResult, nameWidth: number): string {
  const time = result.verdict === 'skipped' ? '' : timeOf(result.seconds);
  const cells = [result.name.padEnd(nameWidth), result.verdict.padEnd(13), time.padStart(7)];
  return [...cells, result.message].join('  ');
}

export function totalsOf({ passed, failed, skipped }: Report): string {
  const ran = counted(passed + failed, 'test');
  const all = passed === 1 ? `passed ${ran}` : `passed all ${ran}`;
  return `${failed > 0 ? `failed ${failed} of ${ran}` : all}${skipped > 0 ? ` (${skipped} more skipped)` : ''}`;
}

export function accountOf({ test, input, outcome }: Failure): string {
  return [
    `\nThe smallest failing input found, from ${test}, has ${sizeOf(input)}.\n`,
    `${outcome.verdict}: ${outcome.message}\n`,
    blockOf('Input', input),
    blockOf('A right output', outcome.expectedOutput, 20),
    blockOf("The program's output", outcome.actualOutput || '(nothing)', 20),
    blockOf('Standard error', outcome.stderr, 20),
  ].join('');
}

/** A titled, indented block of at most `most` lines; nothing at all for an empty text. */
export function blockOf(title: string, text: string, most = 40): string {
  if (text === '') return '';
  const lines = text.trimEnd().split('\n');
  const hidden = lines.length - most;
  if (hidden > 1) lines.splice(most / 2, hidden, `… ${counted(hidden, 'more line')} …`);
  const shown = lines.map((line) => `    ${line.length > 300 ? `${line.slice(0, 300)}…` : line}\n`);
  return `${title}:\n${shown.join('')}`;
}
