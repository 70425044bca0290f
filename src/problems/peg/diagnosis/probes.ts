import { times } from '../../common/judging/lists';
import { Random } from '../../common/judging/random';
import { ASSIGNMENT_HOLES, type Board, EMPTY, PEG } from '../board';
import { edgeBoards, TRAPS } from '../judging/boards';

const PROBES = 500;
const SEED = 12;

/** Sparse boards have one way to go, which pins down each jump; crowded ones offer choices. */
export function probeBoards(): Board[] {
  const random = new Random(SEED);
  const boards = new Set(TRAPS);
  const edges = edgeBoards();
  while (boards.size < PROBES - edges.length) {
    const pegs = random.between(3, 10);
    const cells = times(ASSIGNMENT_HOLES, (hole) => (hole < pegs ? PEG : EMPTY));
    const board = random.shuffled(cells).join('');
    if (!edges.includes(board)) boards.add(board);
  }
  // Last, as a program that crashes on some of these has then answered the rest.
  return [...boards, ...edges];
}
