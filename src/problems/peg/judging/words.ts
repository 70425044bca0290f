import type { CaseWords } from '../../common/judging/judging';
import { counted, grouped } from '../../../base/text/words';
import { afterJumps, type Board, holeUnder, pegsOn } from '../board';
import { bestJumps } from '../solve';

/** A longer board is not drawn again after each jump. */
const LONGEST_DRAWN = 40;

export const pegWords: CaseWords<Board> = {
  labelled: (board) => [`Board: ${board}`],
  summary: (board) => `${counted(pegsOn(board), 'peg')} in ${counted(board.length, 'hole')}`,
  *solution(start) {
    const jumps = bestJumps(start);
    let board = start;
    for (const jump of jumps) {
      const [from, over, to] = [jump[0], holeUnder(jump), jump[1]].map((hole) => grouped(hole + 1));
      const words = `Hole ${from} jumps over ${over} into ${to}.`;
      if (start.length > LONGEST_DRAWN) yield words;
      else yield `${(board = afterJumps(board, [jump]))}  ${words}`;
    }
    const left = counted(pegsOn(start) - jumps.length, 'peg');
    yield jumps.length === 0
      ? `No jump is possible, which leaves ${left}.`
      : `That leaves ${left}, and no other order of jumps leaves fewer.`;
  },
};
