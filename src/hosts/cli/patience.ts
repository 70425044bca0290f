import type { Work } from '../../base/work';
import { StatusLine } from './status-line';

const FIRST_WAIT_MS = 1000;
const INTERVAL_MS = 200;

/** Progress for work that is nearly always quick: nothing shows until it has taken a second. */
export class Patience {
  private readonly status = new StatusLine();
  /** By `Date`, as the first use of `performance` costs a millisecond. */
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
