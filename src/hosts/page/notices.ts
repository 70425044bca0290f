import type { Output } from '../../base/output';
import { UserError } from '../../base/user-error';
import { Cancelled } from '../../base/work';
import type { PreviewHost } from '../../viewer/session/host';
import { Signal } from './signal';

/** Work that ends sooner than this shows no progress at all. */
const PATIENCE_MS = 500;
const SHOWN_MS = 4000;

export interface Notice {
  readonly message: string;
  readonly isFailure?: boolean;
  /** Present while it is about work that is going on. */
  readonly cancel?: () => void;
}

/** Asks which lines of an output that is too long. */
export interface RangeQuestion {
  readonly output: Pick<Output, 'lines' | 'noun'>;
  readonly most: bigint;
  readonly verb: string;
  answer(typed: string | undefined): void;
}

/** What the page has to tell the reader, or to ask. */
export class Notices {
  notice: Notice | undefined;
  question: RangeQuestion | undefined;
  readonly changed = new Signal();

  showInfo(message: string): void {
    const notice = { message };
    this.set(notice);
    setTimeout(() => this.dismiss(notice), SHOWN_MS);
  }

  readonly showFailure = (error: unknown): void => {
    if (error instanceof Cancelled) return;
    if (!(error instanceof UserError)) console.error(error);
    this.set({ message: error instanceof Error ? error.message : String(error), isFailure: true });
  };

  readonly withProgress: PreviewHost['withProgress'] = async (title, work) => {
    const controller = new AbortController();
    const notice = { message: `${title}…`, cancel: () => controller.abort() };
    const timer = setTimeout(() => this.set(notice), PATIENCE_MS);
    try {
      return await work({ signal: controller.signal, onProgress: () => {} });
    } finally {
      clearTimeout(timer);
      this.dismiss(notice);
    }
  };

  askRange(question: Omit<RangeQuestion, 'answer'>): Promise<string | undefined> {
    return new Promise((resolve) => {
      const answer = (typed: string | undefined): void => {
        this.question = undefined;
        this.changed.fire();
        resolve(typed);
      };
      this.question = { ...question, answer };
      this.changed.fire();
    });
  }

  dismiss(notice: Notice): void {
    if (this.notice === notice) this.set(undefined);
  }

  private set(notice: Notice | undefined): void {
    this.notice = notice;
    this.changed.fire();
  }
}
