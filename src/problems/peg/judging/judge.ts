import { countedLines, times } from '../../../base/lists';
import type { Random } from '../../../base/random';
import { counted, grouped } from '../../../base/text/words';
import { AnswerChecker } from '../../common/judging/answer-checker';
import type { CaseWords, Judging } from '../../common/judging/judging';
import { afterJumps, type Board, EMPTY, holeUnder, PEG, pegsOn } from '../board';
import { problem } from '../problem';
import { bestJumps } from '../solve';
import { edgeBoards, everyBoard, randomBoards, repeatedBoards, TRAPS } from './boards';
import { pegHypotheses } from './diagnosis';
import { bestGameOn } from './misreadings';

/** A longer board is not drawn again after each jump. */
const LONGEST_DRAWN = 40;

const pegWords: CaseWords<Board> = {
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

const PARTS = 4;

export const judging: Judging<Board> = {
  problem,
  presets: { easy: (random) => randomBoards(random, 10), hard: everyBoard, edge: edgeBoards },
  suite: [
    { name: 'one-board', generate: (random) => randomBoards(random, 1) },
    { name: 'edges', generate: edgeBoards },
    { name: 'order-of-jumps', generate: () => TRAPS },
    { name: 'repeated-boards', generate: repeatedBoards },
    { name: 'random', generate: (random) => randomBoards(random, 100) },
    // In parts, so that a search without a memo has time to spare in Python.
    ...times(PARTS, (part) => ({
      name: `every-board-${part + 1}`,
      isHard: true,
      generate: (random: Random) => everyBoard(random, part, PARTS),
    })),
  ],

  write: (boards) => `${countedLines(boards)}\n`,
  checker: (input) => new AnswerChecker(input),
  simpler: simplerBoards,

  words: pegWords,
  figure: bestGameOn,
  hypotheses: pegHypotheses,
};

/** Fewer pegs, or the same pegs further left. The number of holes is part of the format. */
function* simplerBoards(board: Board): Generator<Board> {
  for (const width of [board.length >> 1, 2, 1]) {
    for (let hole = 0; hole + width <= board.length; hole++) {
      if (board[hole] !== PEG) continue;
      yield board.slice(0, hole) + EMPTY.repeat(width) + board.slice(hole + width);
    }
  }
  // Closing up two holes shortens a run of pegs, or an alternation, and keeps what is around it.
  for (const width of [2, 1]) {
    for (let hole = 0; hole < board.lastIndexOf(PEG); hole++) {
      yield board.slice(0, hole) + board.slice(hole + width) + EMPTY.repeat(width);
    }
  }
}
