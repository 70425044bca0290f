import { AnswerChecker } from '../../common/judging/answer-checker';
import type { Judging } from '../../common/judging/judging';
import { countedLines, times } from '../../common/judging/lists';
import type { Random } from '../../common/judging/random';
import { problem } from '../problem';
import { type Board, EMPTY, PEG } from '../board';
import { pegDiagnosing } from '../diagnosis';
import { edgeBoards, everyBoard, randomBoards, repeatedBoards, TRAPS } from './boards';
import { pegWords } from './words';

const PARTS = 4;

export const judging: Judging<Board> = {
  problem,
  presets: { easy: (random) => randomBoards(random, 10), hard: everyBoard, edge: edgeBoards },
  suite: [
    { name: 'one-board', recipe: (random) => randomBoards(random, 1) },
    { name: 'edges', recipe: edgeBoards },
    { name: 'order-of-jumps', recipe: () => TRAPS },
    { name: 'repeated-boards', recipe: repeatedBoards },
    { name: 'random', recipe: (random) => randomBoards(random, 100) },
    // In parts, so that a search without a memo has time to spare in Python.
    ...times(PARTS, (part) => ({
      name: `every-board-${part + 1}`,
      isHard: true,
      recipe: (random: Random) => everyBoard(random, part, PARTS),
    })),
  ],

  write: (boards) => `${countedLines(boards)}\n`,
  checker: (input) => new AnswerChecker(input),
  simpler: simplerBoards,

  words: pegWords,
  diagnosing: pegDiagnosing,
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
