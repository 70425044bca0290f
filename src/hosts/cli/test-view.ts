import path from 'node:path';
import type { Progress } from '../../base/work';
import { printable } from '../../judge/printable';
import type { JudgeEvent, JudgeRequest, Report, TestResult } from '../../judge/report';
import { RERUN_TITLE, rerunLine } from '../../judge/rerun';
import type { CompileError } from '../../judge/run/program';
import { titleOf } from '../../judge/task';
import {
  blockOf,
  cancellationOf,
  compileErrorTitle,
  rowOf,
  timeOf,
  totalsOf,
  warningsOf,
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
  private hasShownStderr = false;
  private hasShownDetail = false;

  constructor(
    private readonly program: string,
    private readonly request: JudgeRequest,
    private readonly options: { readonly isQuiet: boolean },
  ) {
    this.name = path.basename(program);
    this.nameWidth = request.tests.reduce((widest, { name }) => Math.max(widest, name.length), 0);
    this.show(`Judging ${this.name} as ${titleOf(request)}.\n`);
  }

  readonly progress = ({ message = '' }: Progress): void => this.status.show(printable(message));

  readonly hear = (event: JudgeEvent): void => {
    if (event.type === 'finished') this.showResult(event.result);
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
    else this.show(`\n${this.name} ${totalsOf(report)}.\n${counterexample?.account ?? ''}`);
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
      words.map((word) => (word === this.request.file ? this.program : word)),
    );
    this.show(`${RERUN_TITLE}:\n    ${rerunLine(asTyped, saved.counterexample)}\n`);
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
