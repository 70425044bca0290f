import type { Attempt } from './attempt';
import { describedLine } from './printed-text';

/** What an output is worth, with all that the picture needs to show why. */
export interface Check extends Omit<Attempt, 'author' | 'diagnosis'> {
  readonly verdict: 'accepted' | 'wrong answer' | 'wrong layout';
  /** Tells one kind of wrong answer from another, so that shrinking can keep to one. */
  readonly fault?: string;
  /** Lines that go into what the message mentions, such as the position before a wasted move. */
  readonly detail?: string;
}

/** Hears an output a line at a time, and keeps no more of it than its verdict needs. */
export interface Checker {
  /** Whether further lines can no longer change the verdict. */
  readonly isSettled: boolean;
  /** Lines count from 1, and come without their ends and trailing blanks. */
  read(line: string, lineNumber: number): void;
  finish(): Check;
}

/** Remembers the first line that is not laid out as the assignment asks. */
export class LayoutCheck {
  /** In a sentence; undefined while all is well. */
  slip: string | undefined;
  /** Blank lines are a slip only once something follows them. */
  private firstBlank: number | undefined;

  constructor(private readonly rule: string) {}

  note(line: string, lineNumber: number, isTidy: boolean): void {
    if (this.slip !== undefined) return;
    if (line === '') this.firstBlank ??= lineNumber;
    else if (this.firstBlank) this.slip = `Line ${this.firstBlank} is blank; ${this.rule}.`;
    else if (!isTidy) this.slip = `Line ${lineNumber} is ${describedLine(line)}; ${this.rule}.`;
  }
}
