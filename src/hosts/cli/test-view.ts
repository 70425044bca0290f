import { readFileSync } from 'node:fs';
import path from 'node:path';
import { decode } from '../../base/text/source';
import type { Progress } from '../../base/work';
import { printable } from '../../judge/printable';
import type { Test } from '../../judge/problem';
import type {
  CompileError,
  Counterexample,
  JudgeEvent,
  Report,
  TestResult,
} from '../../judge/results';
import { RERUN_TITLE, rerunLine } from '../../judge/run/program';
import {
  accountOf,
  blockOf,
  cancellationOf,
  compileErrorTitle,
  questionOf,
  reasonsOf,
  rowOf,
  timeOf,
  totalsOf,
  warningsOf,
  worthOf,
} from '../../judge/wording';
import { StatusLine } from './terminal';

/** The files that `--out` wrote. */
export interface SavedInputs {
  readonly counterexample?: string;
  readonly warned?: readonly string[];
}

/** Shows a test session in the terminal. When quiet, it leaves standard output to the JSON. */
export class TestView {
  /** The report so far, once the session has been cancelled. */
  cancelled: Report | undefined;
  private readonly status = new StatusLine();
  private readonly name: string;
  private readonly nameWidth: number;
  /** What was shown while the places were still being looked for. */
  private explained: Report | undefined;
  private hasShownStderr = false;
  private hasShownDetail = false;

  constructor(
    private readonly program: string,
    title: string,
    tests: readonly Test[],
    private readonly options: { readonly isQuiet: boolean },
  ) {
    this.name = path.basename(program);
    this.nameWidth = tests.reduce((widest, { name }) => Math.max(widest, name.length), 0);
    this.show(`Judging ${this.name} as ${title}.\n`);
  }

  readonly progress = ({ message = '' }: Progress): void => this.status.show(printable(message));

  readonly hear = (event: JudgeEvent): void => {
    if (event.type === 'finished') this.showResult(event.result);
    if (event.type === 'explained') this.showVerdict((this.explained = event.report));
    if (event.type !== 'cancelled') return;
    this.cancelled = event.report;
    this.show(`\n${cancellationOf(this.name, event.report)}\n${warningsOf(event.report.warnings)}`);
  };

  clearStatus(): void {
    this.status.clear();
  }

  showReport(report: Report): void {
    const { compileError, counterexample, warnings } = report;
    if (compileError) this.showCompileError(compileError);
    else if (!this.explained) this.showVerdict(report);
    else if (counterexample) this.showReasons(counterexample);
    if (report.question) this.show(questionOf(report.question));
    if (warnings.length > 0) this.show(`\n${warningsOf(warnings)}`);
  }

  showSaved({ counterexample, warnings, byHand }: Report, saved: SavedInputs): void {
    const files = saved.counterexample ? [saved.counterexample] : saved.warned;
    if (files) this.show(files.map((file) => `Saved as ${file}\n`).join(''));
    else if (counterexample)
      this.show('Add --out FOLDER to save this input, and get the command that reruns it.\n');
    else if (warnings.some(({ input }) => input))
      this.show('Add --out FOLDER to save the input that shows it.\n');
    if (!saved.counterexample || byHand.length === 0) return;
    const asTyped = byHand.map((words) =>
      words.map((word) => (word === path.resolve(this.program) ? this.program : word)),
    );
    this.show(`${RERUN_TITLE}:\n    ${rerunLine(asTyped, saved.counterexample)}\n`);
  }

  private showVerdict(report: Report): void {
    const { counterexample } = report;
    const details = counterexample
      ? accountOf(counterexample)
      : worthOf(report).replace(/.$/, '$&\n');
    this.show(`\n${this.name} ${totalsOf(report)}.\n${details}`);
  }

  /** Each place is shown in its line, with its tokens underlined. */
  private showReasons({ diagnosis, places = [] }: Counterexample): void {
    if (diagnosis !== this.explained?.counterexample?.diagnosis)
      this.show(reasonsOf({ diagnosis }).replace(/^Line \d+: One small change.*\n/m, ''));
    const lines = places.length > 0 ? decode(readFileSync(this.program)).split(/\r?\n/) : [];
    for (const { line, column, length, message } of places) {
      const code = (lines[line - 1] ?? '').replaceAll('\t', ' ');
      const indent = Math.min(code.search(/\S|$/), column - 1);
      const underline = ' '.repeat(column - 1 - indent) + '^'.repeat(length);
      this.show(
        `\n${this.program}:${line}:${column}: ${message}\n    ${code.slice(indent)}\n    ${underline}\n`,
      );
    }
  }

  private showResult(result: TestResult): void {
    this.show(`${rowOf(result, this.nameWidth)}\n`);
    if (result.verdict === 'accepted' && result.detail && !this.hasShownDetail) {
      this.show(blockOf('In detail (shown for this test only)', result.detail));
      this.hasShownDetail = true;
    }
    // Once is enough for debugging output. A failure's is shown with its counterexample.
    if (result.verdict !== 'accepted' || result.stderr === '' || this.hasShownStderr) return;
    this.show(blockOf('Standard error (not judged; shown for this test only)', result.stderr, 10));
    this.hasShownStderr = true;
  }

  private showCompileError(error: CompileError): void {
    const said = blockOf('The compiler said', error.output);
    this.show(`${compileErrorTitle(error)}  ${timeOf(error.seconds)}\n${said}`);
    const lines = error.errors.map(
      ({ line, column, message }) => `${this.program}:${line}:${column}: error: ${message}\n`,
    );
    process.stderr.write(
      printable(this.options.isQuiet && lines.length === 0 ? said : lines.join('')),
    );
  }

  private show(text: string): void {
    this.status.clear();
    if (!this.options.isQuiet) process.stdout.write(printable(text));
  }
}

/** What `stepwise test --json` prints. Its fields are released: see docs/command-line.md. */
export function jsonOf(
  problem: string,
  { verdict, tests, searched, unchecked, reach, counterexample, question, warnings }: Report,
): object {
  const diagnosis = counterexample?.diagnosis;
  return {
    problem,
    verdict,
    tests: tests.map((test) => ({
      name: test.name,
      group: test.group,
      verdict: test.verdict,
      cpuSeconds: test.verdict === 'skipped' ? null : rounded(test.cpuSeconds, 3),
      memoryMiB: test.verdict === 'skipped' ? null : rounded(test.memoryMiB, 1),
    })),
    counterexample: counterexample
      ? {
          input: counterexample.input,
          expected: asLines(counterexample.result.expectedOutput),
          actual: asLines(counterexample.result.actualOutput),
          restsOnGuess: counterexample.restsOnGuess || undefined,
        }
      : null,
    question: question && { input: question.counterexample.input, guess: question.guess },
    diagnosis: diagnosis
      ? { id: diagnosis.id, message: diagnosis.message, evidence: diagnosis.evidence }
      : null,
    lines: counterexample?.lines?.numbers,
    linesMessage: counterexample?.lines?.message,
    places: counterexample?.lines && counterexample.places,
    searched: searched || undefined,
    reach,
    unchecked,
    warnings: warnings.map(({ id, message }) => ({ id, message })),
  };
}

function rounded(figure: number | null, places: number): number | null {
  return figure === null ? null : Number(figure.toFixed(places));
}

function asLines(excerpt: string): string {
  return excerpt === '' || excerpt.endsWith('\n') ? excerpt : `${excerpt}\n`;
}
