import { countLeading } from '../search';
import type { Span } from './span';

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Range {
  readonly from: Position;
  readonly to: Position;
}

/** Converts between offsets and positions, reading only as far into the text as it is asked. */
export class LineIndex {
  private readonly starts = [0];
  private readonly lineBreak = /\r\n?|\n/g;
  private isComplete = false;

  constructor(private readonly text: string) {}

  positionAt(offset: number): Position {
    const { starts } = this;
    while (starts[starts.length - 1] <= offset && this.readLine());
    const line = countLeading(starts.length, (index) => starts[index] <= offset);
    return { line, column: offset - starts[line - 1] + 1 };
  }

  offsetAt({ line, column }: Position): number {
    while (this.starts.length < line && this.readLine());
    return (this.starts[line - 1] ?? this.text.length) + column - 1;
  }

  withRange<T extends Span>(span: T): T & Range {
    return { ...span, from: this.positionAt(span.start), to: this.positionAt(span.end) };
  }

  private readLine(): boolean {
    this.isComplete ||= !this.lineBreak.test(this.text);
    if (!this.isComplete) this.starts.push(this.lineBreak.lastIndex);
    return !this.isComplete;
  }
}
