import type { Diagnosing, Ladder } from '../../common/judging/experiment';
import { counted } from '../../../base/text/words';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG, pegsOn } from '../board';
import { findGreedyMisreading, findIncompleteSearch } from './incomplete-search';
import { findMisreading, findTwoMisreadings } from './misreadings';
import { probeBoards } from './probes';

/** Each has one peg more than the last, and a longer game. */
const crowding: Ladder<Board> = {
  noun: 'peg',
  phrase: (pegs) => counted(pegs, 'peg'),
  least: 2,
  most: ASSIGNMENT_HOLES - 1,
  at: (pegs) => `oo-${PEG.repeat(pegs - 2)}`.padEnd(ASSIGNMENT_HOLES, EMPTY),
  sizeOf: pegsOn,
};

export const pegDiagnosing: Diagnosing<Board> = {
  trivial: '-----o------',
  isSmall: (board) => board.length === ASSIGNMENT_HOLES,
  probes: probeBoards,
  experiments: [findMisreading, findIncompleteSearch, findTwoMisreadings, findGreedyMisreading],
  sizeLadders: [],
  timeLadders: [crowding],
  bounds: 'A board has twelve holes, and an input may have any number of boards.',
};
