import { type Piece, SourceText } from './source';
import type { TextEdit } from './span';

/** A stretch that an earlier text and a later one have in common. */
export interface Unchanged {
  /** Where it starts in each. */
  readonly before: number;
  readonly after: number;
  readonly length: number;
}

/** A text as pieces of others. Editing it copies no text, and it knows what the edits left alone. */
export class PieceTable {
  constructor(private readonly pieces: readonly Piece[] = []) {}

  static of(source: SourceText): PieceTable {
    return new PieceTable([whole(source)]);
  }

  appended(text: string): PieceTable {
    return new PieceTable([...this.pieces, whole(SourceText.of(text))]);
  }

  /** Each edit applies to the result of the one before. */
  edited(edits: readonly TextEdit[]): PieceTable {
    let { pieces } = this;
    // An editor lists the edits of many cursors from the end backwards; those take one pass.
    let batch: TextEdit[] = [];
    for (const edit of edits) {
      if (edit.end > (batch.at(-1)?.start ?? Infinity)) {
        pieces = withEdits(pieces, batch);
        batch = [];
      }
      batch.push(edit);
    }
    return new PieceTable(withEdits(pieces, batch));
  }

  toSource(): SourceText {
    return SourceText.joined(this.pieces);
  }

  /** In order. */
  unchangedSince(earlier: SourceText): Unchanged[] {
    const stretches: Unchanged[] = [];
    let after = 0;
    for (const { source, start: before, length } of this.pieces) {
      if (source === earlier) stretches.push({ before, after, length });
      after += length;
    }
    return stretches;
  }
}

function whole(source: SourceText): Piece {
  return { source, start: 0, length: source.length };
}

/** The edits come last first, and do not overlap. */
function withEdits(pieces: readonly Piece[], edits: readonly TextEdit[]): Piece[] {
  const ahead = pieces.toReversed();
  const result: Piece[] = [];
  let offset = 0;

  function takeUpTo(end: number): Piece[] {
    const taken: Piece[] = [];
    for (let piece; offset < end && (piece = ahead.pop());) {
      const length = Math.min(piece.length, end - offset);
      taken.push({ ...piece, length });
      offset += length;
      if (length === piece.length) continue;
      ahead.push({ ...piece, start: piece.start + length, length: piece.length - length });
    }
    return taken;
  }

  for (const { start, end, text } of edits.toReversed()) {
    for (const piece of takeUpTo(start)) result.push(piece);
    takeUpTo(end);
    if (text !== '') result.push(whole(SourceText.of(text)));
  }
  return result.concat(ahead.reverse());
}
