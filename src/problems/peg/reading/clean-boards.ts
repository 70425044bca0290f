// The assignment's own boards, one under another, as nearly all are. They need no other check.
import type { EvenRun } from '../../../core/reading/format';
import { CR, LF } from '../../../core/text/spaces';
import { ASSIGNMENT_HOLES } from '../board';
import type { ShortBoards } from '../short-boards';

/** Of `o` and `-`. As literals, the bundler writes them into the loop. */
export const PEG_CODE = 0x6f;
export const EMPTY_CODE = 0x2d;

const EACH_BYTE = 0x01010101;
/** Multiplying by this gathers the lowest bits of four bytes in the top byte. */
const GATHER = 0x01020408;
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

/** Of the two characters, only a peg has bit 1 set. */
function pegsIn(four: number): number {
  return (four >> 1) & EACH_BYTE;
}

/** 0 if all four are pegs or holes. */
function strangersIn(four: number): number {
  return four ^ (Math.imul(EACH_BYTE, EMPTY_CODE) + Math.imul(pegsIn(four), PEG_CODE - EMPTY_CODE));
}

function maskOf(four: number): number {
  return Math.imul(pegsIn(four), GATHER) >>> 24;
}
