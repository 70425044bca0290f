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
