import { countLeading } from '../lists';
import { SourceText, type Text } from './source';
import { CR, LF, type Span } from './span';

/** A place in a text. The line and the column count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Range {
  readonly from: Position;
  readonly to: Position;
}

/** The start of a line. */
interface Mark {
  readonly offset: number;
  readonly line: number;
}

const MARK_SPACING = 1 << 10;

/** Converts between offsets and positions, reading only as far into the text as it is asked. */
export class LineIndex {
  private readonly codes: Uint8Array;
  /** A line every thousand characters or so; those between are counted when they are asked for. */
  private marks: Mark[] = [{ offset: 0, line: 1 }];
  /** Where the last count of lines ended, as positions tend to be asked for in the order of the text. */
  private last = { mark: this.marks[0], reached: 0 };

  constructor(text: Text) {
    this.codes = SourceText.of(text).codes;
  }

  /** The index of a later text, which keeps the marks of the `head` characters that are the same. */
  after(later: SourceText, head: number): LineIndex {
    const index = new LineIndex(later);
    index.marks = this.marks.filter(({ offset }) => offset === 0 || offset < head);
    return index;
  }

  positionAt(offset: number): Position {
    const { line, offset: start } = this.lastLineWithin(offset, Infinity);
    return { line, column: offset - start + 1 };
  }

  offsetAt({ line, column }: Position): number {
    const found = this.lastLineWithin(this.codes.length, line);
    return (found.line === line ? found.offset : this.codes.length) + column - 1;
  }

  withRange<T extends Span>(span: T): T & Range {
    return { ...span, from: this.positionAt(span.start), to: this.positionAt(span.end) };
  }

  private lastLineWithin(lastOffset: number, lastLine: number): Mark {
    const { codes, marks, last } = this;
    const isWithin = ({ offset, line }: Mark): boolean => offset <= lastOffset && line <= lastLine;
    const nearest = marks[Math.max(0, countLeading(marks.length, (at) => isWithin(marks[at])) - 1)];
    const goesOn = isWithin(last.mark) && last.mark.offset >= nearest.offset;
    let { offset, line } = goesOn ? last.mark : nearest;
    let at = goesOn ? last.reached : offset;
    let nextMark = marks[marks.length - 1].offset + MARK_SPACING;

    for (const end = Math.min(lastOffset, codes.length); at < end && line < lastLine; at++) {
      const code = codes[at];
      if (code > CR || (code !== LF && (code !== CR || codes[at + 1] === LF))) continue;
      offset = at + 1;
      line++;
      if (offset < nextMark) continue;
      marks.push({ offset, line });
      nextMark = offset + MARK_SPACING;
    }
    this.last = { mark: { offset, line }, reached: at };
    return this.last.mark;
  }
}

/** The line of an offset, from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, Math.max(0, offset)).split('\n').length;
}
