import type { Problem } from '../../core/problem';
import { counted, shortened } from '../../core/text/words';
import { type Board, pegsOn } from './board';
import { editBoard } from './edit';
import { readBoards, TITLE } from './read';
import { boardAt } from './read-board';
import { bestJumps, fewestPegs } from './solve';
import { traceOf } from './trace';

export const peg: Problem<Board> = {
  id: 'peg',
  title: TITLE,
  sample: '5\n--ooo--oo---\nooooo-----oo\noooooooooooo\n-o-----oo---\n-oo-oo-oo---\n',
  newCase: '------------',
  lineEnds: ['\n'],

  read: readBoards,
  caseAt: boardAt,
  tidy: (text, { start, end }) => [text.slice(start, end).replace(/[^oO\u2212-]/g, '')],

  answer: fewestPegs,
  size: pegsOn,
  describe: (answer, pegs) =>
    `${counted(answer, 'peg')} left · ${counted(pegs - Number(answer), 'jump')}`,
  preview: (board) => shortened(board, 20),
  explain: (board) => ({
    answer: fewestPegs(board),
    moves: bestJumps(board).map(([from, to]) => [from + 1, to + 1]),
  }),

  trace: traceOf,
  edit: editBoard,
};
