// The assignment's own boards, one under another, as nearly all are. They need no other check.
import type { EvenRun } from '../../common/reading/format';
import { CR, LF } from '../../../base/text/spaces';
import { ASSIGNMENT_HOLES } from '../board';
import type { ShortBoards } from '../short-boards';
import { maskOf, strangersIn } from './four-holes';

const MAX_RUN = 1 << 15;

export class CleanBoards {
  private readonly view: DataView;
  private readonly answers: Uint8Array;

  constructor(
    private readonly codes: Uint8Array,
    private readonly solver: ShortBoards,
  ) {
    this.view = new DataView(codes.buffer, codes.byteOffset, codes.length);
    this.answers = new Uint8Array(Math.min(MAX_RUN, codes.length));
  }

  runAt(start: number, most: number): EvenRun | undefined {
    const { codes } = this;
    const end = start + ASSIGNMENT_HOLES;
    const isCrlf = codes[end] === CR && codes[end + 1] === LF;
    if (!isCrlf && codes[end] !== LF) return undefined;
    const stride = ASSIGNMENT_HOLES + (isCrlf ? 2 : 1);
    const fitting = Math.floor((codes.length - start) / stride);
    const count = this.answerFrom(start, stride, Math.min(most, fitting, MAX_RUN));
    if (count === 0) return undefined;
    return { start, stride, width: ASSIGNMENT_HOLES, answers: this.answers.slice(0, count) };
  }

  /** Four holes at a time, and with no branch on peg or hole, which no processor could predict. */
  private answerFrom(start: number, stride: number, most: number): number {
    const { codes, view, answers, solver } = this;
    const lineEnd = codes[start + ASSIGNMENT_HOLES];
    let count = 0;
    for (let at = start; count < most; at += stride) {
      const left = view.getInt32(at, true);
      const middle = view.getInt32(at + 4, true);
      const right = view.getInt32(at + 8, true);
      const strangers = strangersIn(left) | strangersIn(middle) | strangersIn(right);
      if (
        strangers !== 0 ||
        codes[at + ASSIGNMENT_HOLES] !== lineEnd ||
        codes[at + stride - 1] !== LF
      )
        break;
      const pegs = maskOf(left) | (maskOf(middle) << 4) | (maskOf(right) << 8);
      answers[count++] = solver.fewestPegs((1 << ASSIGNMENT_HOLES) | pegs);
    }
    return count;
  }
}
