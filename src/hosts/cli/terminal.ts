// All that the command line writes: output, diagnostics, failures and progress.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { type Diagnostic, printDiagnostics } from '../../base/text/diagnostics';
import type { Text } from '../../base/text/source';
import { messageForUser } from '../../base/user-error';
import type { Work } from '../../base/work';

const STDOUT = 1;
/** How a write to a closed pipe fails: on Unix, and on Windows. */
const CLOSED_PIPE = ['EPIPE', 'EOF'];

/** A reader that has seen enough, such as `head`, is no failure, and does not change the verdict. */
export function isClosedPipe({ code }: NodeJS.ErrnoException): boolean {
  return CLOSED_PIPE.includes(code ?? '');
}

/** Writes no faster and no further than the reader reads, so any length needs little memory. */
export async function print(chunks: Iterable<Uint8Array | string>): Promise<void> {
  // A pipe or a terminal is a `Socket`, whose module is slow to load for a file.
  if (!Reflect.has(process.stdout, 'connect')) return printDirectly(chunks);
  for (const chunk of chunks) {
    if (process.stdout.write(chunk)) continue;
    const [drained] = await Promise.allSettled([once(process.stdout, 'drain')]);
    if (drained.status === 'rejected') return;
  }
}

/** Bypasses `process.stdout`, which is slow to load, and takes a short write to a file for a whole one. */
export async function printDirectly(chunks: Iterable<Uint8Array | string>): Promise<void> {
  for (const chunk of chunks) {
    const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
    for (let written = 0; written < bytes.length;) {
      try {
        written += writeSync(STDOUT, bytes, written);
      } catch (caught) {
        const error = caught as NodeJS.ErrnoException;
        if (isClosedPipe(error)) return;
        if (error.code !== 'EAGAIN') throw Object.assign(error, { path: 'standard output' });
        // The pipe is full, and whoever shares it has made it non-blocking.
        await new Promise((resolve) => setTimeout(resolve));
      }
    }
  }
}

export function nameOf(path: string): string {
  return path === '-' ? '<stdin>' : path;
}

export function report(path: string, text: Text, diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  process.stderr.write(`${printDiagnostics(nameOf(path), text, diagnostics).join('\n')}\n`);
}

export const EXIT = { success: 0, negative: 1, refused: 2 } as const;

/** Says what went wrong, and returns the exit code. Only a bug gets a stack trace. */
export function explainFailure(error: unknown): number {
  console.error('stepwise:', messageForUser(error) ?? error);
  return EXIT.refused;
}

const LOG_INTERVAL_MS = 5000;

/** Progress on standard error: one line that is rewritten or, in a log, a line now and then. */
export class StatusLine {
  private loggedAt = Date.now();

  show(message: string): void {
    const { stderr } = process;
    if (stderr.isTTY) {
      this.clear();
      stderr.write(`${message}…`.slice(0, (stderr.columns || Infinity) - 1));
    } else if (Date.now() - this.loggedAt > LOG_INTERVAL_MS) {
      this.loggedAt = Date.now();
      stderr.write(`${message}…\n`);
    }
  }

  clear(): void {
    this.loggedAt = Date.now();
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}

const FIRST_WAIT_MS = 1000;
const INTERVAL_MS = 200;

/** Progress for work that is nearly always quick: nothing shows until it has taken a second. */
export class DelayedProgress {
  private readonly status = new StatusLine();
  /** When to show progress next. `Date` is used, as the first use of `performance` costs a millisecond. */
  private showAt = Date.now() + FIRST_WAIT_MS;
  private isShowing = false;

  show(message: () => string): void {
    if (Date.now() < this.showAt) return;
    this.showAt = Date.now() + INTERVAL_MS;
    this.isShowing = true;
    this.status.show(message());
  }

  clear(): void {
    if (this.isShowing) this.status.clear();
    this.isShowing = false;
  }

  finish<Result>(doing: string, work: Work<Result>): Result {
    for (;;) {
      const step = work.next();
      if (step.done) return (this.clear(), step.value);
      const fraction = step.value;
      this.show(() =>
        fraction === undefined ? doing : `${doing}: ${Math.floor(100 * fraction)}%`,
      );
    }
  }
}
